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

  // JavaScript prints 2 ** 63 with zeros for its last digits, which an integer column would take at their word.
  function inFull(value) {
    return typeof value === 'number' && (value > 2 ** 53 ? value < 1e21 : value < -(2 ** 53) && value > -1e21) ? BigInt(value) : value;
  }

  function replace(key, value) {
    return this[key] instanceof Date ? timeMark + millis(this[key]) : values.exactly.call(this, key, inFull(value));
  }

  return {
    integer: value => typeof value === 'string' ? BigInt(value) : value,
    time: value => value === null ? null : new Date(value),
    nested: text => text === null ? null : parse(text, revive),
    write: value => typeof value !== 'object' ? values.write(inFull(value)) : stringify(value, replace) ?? 'null',
  };
})
