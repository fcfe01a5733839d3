// Calls an aggregation script. Each function takes and gives text or numbers, and all that a call learns beyond its arguments
// comes through "outside". So a call can be written down, and made again with the same effect.
//
// A stored message is [body] or [body, attributes]. If JSON cannot hold it, it is that as text for values.js, or packed.
(function (values, memory, outside, partial, hasHooks) {
  'use strict';
  const { Array, Error, Object, Proxy, Reflect, RegExp, WeakSet } = globalThis;
  const { parse, stringify } = JSON;
  const { keys } = Object;
  const sourceOf = Function.prototype.toString;
  const PACKED = '*';
  const UNTOUCHED = 0;
  const NEVER_AT_THIS_LENGTH = 1;

  values.setClock(() => outside('now'));
  Math.random = () => outside('random');
  // What a proxy holds cannot be seen, and so not saved.
  delete globalThis.Proxy;

  // These are read for each record. GraalJS interprets on a stock JDK, where var is quicker than let, and so is a function
  // that returns only at its end.
  var getGroupKey, isComplete, resultOf, resultName;
  var keyIsPure, keyMembers, releaseIsPure, byLength;
  var message, stored, key;
  var touched = false;

  // A function without a call or an assignment changes nothing, so nothing need be checked, written down or undone after it.
  // If it reads no more than its list's length and constants, it needs no list, and gives one answer for each length.
  // If it reads only some members of its message's body by name, it needs no others.
  function inspect(called, constants) {
    const [, head = '', body] = /^([\w\s]*\([\w\s,]*\)|\w+\s*(?==>))?([^]*)/.exec(sourceOf.call(called));
    const pure = !hasHooks && !head.includes('async')
      && !/[\w$)\]]\s*(\?\.)?\(|[^=!<>]=[^=>]|<<=|>>=|\+\+|--|`|\/\*|\/\/|[^ -~\s]|\\u|\b(delete|new|for)\b/
        .test(body.replace(/\b(if|return)\s*\(/g, '!(').replace(/\b(var|let|const)\s+\w+\s*=/g, ';'));
    const parameter = /(\w+)\s*\)?\s*$/.exec(head)?.[1];
    const harmless = ['return', 'if', 'else', 'true', 'false', ...constants.split(' ')].filter(word => word !== parameter);
    const words = pure && parameter !== undefined && !head.includes(',') ? body.match(/[A-Za-z_$][\w$.]*/g) ?? [] : ['arguments'];
    const members = words.map(word => word.split('.')).filter(([first]) => first === parameter || first === 'arguments')
      .map(([first, part, member]) => first === parameter && part === 'Body' && member);
    return {
      pure,
      byLength: words.every(word => word === parameter + '.length' || harmless.includes(word)),
      members: members.every(member => member) ? members.join(' ') : null,
    };
  }

  function decode(item) {
    return typeof item !== 'string' ? { Body: item[0], Attributes: item.length > 1 ? item[1] : {}, Encoding: '' }
      : item[0] === PACKED ? memory.unpack(item.slice(1)) : decode(values.read(item));
  }

  // Text that differs if a message has been changed. JSON is quicker, but shows only what came from JSON.
  function imprint(object, item) {
    try {
      return typeof item === 'string' ? memory.pack(object) : stringify(object);
    } catch (beyondJson) {
      return '';
    }
  }

  // The group that a call works on. Its messages are read only when the script looks at them, so that a call which
  // asks for the length, or for the last one, costs no more in a long group.
  let list;
  let start;
  let length;
  let read;
  let unread;
  let written;
  let imprints;
  const whole = new WeakSet();

  function openList(items, rewritten) {
    list = rewritten === '' ? [] : memory.unpack(rewritten);
    start = list.length;
    list.length = start + items;
    length = unread = items;
    read = [];
    written = false;
    imprints = undefined;
  }

  function readRange(from, to) {
    const fetched = parse(outside('items', from, to));
    for (let index = from; index < to; index++) {
      if (read[index] === undefined) {
        const item = fetched[index - from];
        const object = list[start + index] = decode(item);
        imprints?.push([object, item, imprint(object, item)]);
        read[index] = true;
        unread--;
      }
    }
  }

  function readAll() {
    if (unread > 0) {
      readRange(0, length);
    }
  }

  // With no name, all of it is needed.
  function prepare(target, name) {
    if (target !== list) {
      if (!whole.has(target)) {
        throw new Error('the list of an earlier canRelease (keep a copy, list.slice())');
      }
    } else if (name === undefined) {
      readAll();
    } else if (typeof name === 'string') {
      const index = name - start;
      if (index >= 0 && index < length && read[index] === undefined && index % 1 === 0) {
        const scanning = length - unread >= 2;
        readRange(scanning ? 0 : index, scanning ? length : index + 1);
      }
    }
  }

  const traps = {
    get: (target, name) => (name !== 'length' && prepare(target, name), target[name]),
    has: (target, name) => (prepare(target, name), name in target),
    ownKeys: target => (prepare(target), Reflect.ownKeys(target)),
    getOwnPropertyDescriptor: (target, name) => (prepare(target, name), Reflect.getOwnPropertyDescriptor(target, name)),
  };
  for (const change of ['defineProperty', 'deleteProperty', 'preventExtensions']) {
    traps[change] = (target, ...rest) => {
      prepare(target);
      written = true;
      return Reflect[change](target, ...rest);
    };
  }

  // Gives R, the body, and on a second line the attributes, if there are any.
  function released(result) {
    if (typeof result !== 'object' || result === null || result.Body === undefined) {
      checkWithoutBody(result);
    }
    var body = result.Body;
    if (typeof body === 'number' && body - body !== 0) {
      throw new Error(`${resultName} returned the Body ${body}, which JSON cannot hold`);
    }
    var attributes = result.Attributes;
    var none = attributes === undefined || attributes === null || (attributes.constructor === Object && keys(attributes).length === 0);
    return 'R' + (typeof body === 'number' ? body : values.write(body)) + (none ? '' : '\n' + attributesOf(attributes));
  }

  function checkWithoutBody(result) {
    if (typeof result !== 'object' || result === null || Array.isArray(result)) {
      throw new Error(`${resultName} must return a message, such as {Body: 1, Attributes: {}}`);
    }
    values.holds(result);
    const stray = keys(result).find(member => !['Body', 'Attributes', 'Encoding'].includes(member));
    if (stray !== undefined) {
      throw new Error(`${resultName} returned a message with ${stray}, but no Body`);
    }
  }

  function attributesOf(attributes) {
    const text = values.write(attributes);
    if (text[0] !== '{') {
      throw new Error(`${resultName} returned Attributes that are no object`);
    }
    return text;
  }

  // For a list that nothing has looked at yet.
  function wholeList(items, rewritten) {
    var all = items === 0 ? [] : parse(outside('items', 0, items)).map(decode);
    return rewritten === '' ? all : all.reduce((earlier, next) => (earlier.push(next), earlier), memory.unpack(rewritten));
  }

  function releaseWithMessage(items) {
    var all = wholeList(items, '');
    all[items] = message;
    return released(resultOf(all));
  }

  function joinList(items, rewritten) {
    openList(items, rewritten);
    list.push(message);
    imprints = releaseIsPure ? undefined : [[message, stored, imprint(message, stored)]];
    try {
      const complete = values.holds(isComplete(new Proxy(list, traps)));
      const changed = !releaseIsPure && !complete && (written || rewritten !== ''
        || imprints.some(([object, item, before]) => imprint(object, item) !== before));
      imprints = undefined;
      if (complete || changed) {
        readAll();
      }
      if (!releaseIsPure && unread === 0) {
        whole.add(list);
      }
      return complete ? released(resultOf(list)) : changed ? 'L' + memory.pack(list) : releaseIsPure ? UNTOUCHED : '';
    } finally {
      list = undefined;
    }
  }

  // Gives a small whole number for such a key, if nothing was touched. Else it gives T or U for whether something was,
  // the key, and on a second line the message, if getGroupKey has changed it.
  function admit(given, item) {
    message = given;
    stored = item;
    touched = !keyIsPure;
    var before = keyIsPure || partial ? undefined : imprint(given, item);
    var found = key = getGroupKey(given);
    return keyIsPure && typeof found === 'number' && found === (found | 0) ? found | 0 : keyAsText(before);
  }

  function keyAsText(before) {
    if (typeof key === 'number' && key - key !== 0) {
      throw new Error(`getGroupKey returned ${key}, which is no key`);
    }
    return (keyIsPure ? 'U' : 'T') + values.write(key)
      + (before === undefined || imprint(message, stored) === before ? '' : '\n' + stringify(stored = PACKED + memory.pack(message)));
  }

  // If the group stays open, gives a number (nothing was touched), nothing, or L and the list if that has changed.
  function join(items, rewritten) {
    touched = true;
    var complete;
    return partial ? ((complete = isComplete(key, message)) !== false && values.holds(complete) ? released(resultOf(key)) : '')
      : !byLength || rewritten !== '' ? joinList(items, rewritten)
        : isComplete({ length: items + 1 }) ? releaseWithMessage(items) : NEVER_AT_THIS_LENGTH;
  }

  return {
    // The three functions of the script's mode, and the names of its constants that are numbers or text.
    use(functions, constants) {
      [getGroupKey, isComplete, resultOf] = functions;
      resultName = partial ? 'getAggregation' : 'aggregate';
      ({ pure: keyIsPure, members: keyMembers } = inspect(getGroupKey, constants));
      ({ pure: releaseIsPure, byLength } = inspect(isComplete, constants));
    },

    // The members of a body that getGroupKey may read, with spaces between; null if that is not known.
    keyMembers: () => keyMembers,

    // Whether the last call, if it failed, may have changed the script's variables.
    wasTouched: () => touched,

    admit(text) {
      var item = parse(text);
      return admit(decode(item), item);
    },

    // The same, for a message that is only a number or text.
    admitBody: body => admit({ Body: body, Attributes: {}, Encoding: '' }, undefined),

    // For the message that was admitted last.
    joinLast: join,

    join(keyText, text, items, rewritten) {
      message = decode(stored = parse(text));
      key = values.read(keyText);
      return join(+items, rewritten);
    },

    release(keyText, items, rewritten) {
      touched = true;
      return released(resultOf(partial ? values.read(keyText) : wholeList(+items, rewritten)));
    },
  };
})
