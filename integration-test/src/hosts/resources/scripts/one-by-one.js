const getGroupKey = message => message.Body.id;
const canRelease = messages => messages.length == 1;
const aggregate = messages => ({Body: messages[0].Body});
