const getGroupKey = msg => msg.Body.till;
const canRelease = list => list.length === 5;
const aggregate = list => ({Body: list.length});
