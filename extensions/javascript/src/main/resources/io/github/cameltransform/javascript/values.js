// Values as JSON text, in the form that ScriptValues.java describes. The built-ins are taken before a script can replace them.
(function (marker) {
  'use strict';
  const { parse, stringify } = JSON;
  const { Array, BigInt, Date, Map, Object, Proxy, Reflect, Set, Error } = globalThis;
  const { isFinite } = Number;
  const { isView } = ArrayBuffer;

  function read(text) {
    return text[0] === '+' ? readMarked(text) : parse(text);
  }

  function readMarked(text) {
    const own = text.slice(1, 1 + marker.length);
    return parse(text.slice(1 + own.length), (key, value) =>
      typeof value === 'string' && value.startsWith(own) ? BigInt(value.slice(own.length)) : value);
  }

  // JSON.stringify by itself would write NaN as null, and a Map as {}.
  function exactly(key, value) {
    const type = typeof value;
    if (type === 'number' ? !isFinite(value) : value === null && this[key] instanceof Date) {
      throw new Error(`${key ? key : 'the result'} is ${this[key]}, which JSON cannot hold`);
    }
    if (type === 'object' && typeof value?.then === 'function') {
      throw new Error('the result is a promise, and nothing waits for it: remove async');
    }
    return type === 'bigint' ? marker + value : type !== 'object' ? value : value instanceof Map ? Object.fromEntries(value)
      : value instanceof Set || isView(value) ? Array.from(value) : value;
  }

  function write(value) {
    return typeof value === 'number' && isFinite(value) ? '' + value
      : typeof value === 'string' ? stringify(value) : stringify(value, exactly) ?? 'null';
  }

  function holds(result) {
    return typeof result === 'boolean' ? result : !!result && exactly.call({}, '', result) !== undefined;
  }

  function setClock(now) {
    Date.now = now;
    globalThis.Date = Date.prototype.constructor = new Proxy(Date, {
      construct: (target, given, subclass) => Reflect.construct(target, given.length > 0 ? given : [now()], subclass),
      apply: () => new Date(now()).toString(),
    });
  }

  return { read, write, holds, exactly, setClock };
})
