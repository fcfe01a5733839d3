// A row's values on their way to a script, and its result on the way back. RowProgram.java is the other side.
(function (values, marker) {
  'use strict';
  const { parse, stringify } = JSON;
  const { BigInt, Date, Error } = globalThis;
  const timeMark = marker + 'T';

  function revive(key, value) {
    return typeof value !== 'string' || !value.startsWith(marker) ? value
      : value.startsWith(timeMark) ? new Date(+value.slice(timeMark.length)) : BigInt(value.slice(marker.length));
  }

  function millis(date) {
    const time = date.getTime();
    if (time !== time) {
      throw new Error('the result holds an Invalid Date');
    }
    return time;
  }

  function replace(key, value) {
    return this[key] instanceof Date ? timeMark + millis(this[key]) : values.exactly.call(this, key, value);
  }

  return {
    integer: value => typeof value === 'string' ? BigInt(value) : value,
    time: value => value === null ? null : new Date(value),
    nested: text => text === null ? null : parse(text, revive),
    write: value => typeof value !== 'object' ? values.write(value) : stringify(value, replace) ?? 'null',
  };
})
