let boxes = 0;

function getGroupKey(msg) {
  return msg.Body.items.length > 1 ? 'large' : 'small';
}

function canRelease(list) {
  return list.length === 2;
}

function aggregate(list) {
  return {Body: list.map(msg => msg.Body), Attributes: {box: ++boxes}};
}
