// Calls an aggregation script. Each function takes and gives text, and all that a call learns beyond its arguments
// comes through "outside". So a call can be written down, and made again with the same effect.
(function (values, memory, outside, partial) {
  'use strict';
  const { Array, Error, Map, Proxy, Reflect, WeakSet } = globalThis;
  const { parse, stringify } = JSON;
  const { keys } = Object;
  const sourceOf = Function.prototype.toString;
  const PACKED = '*';

  const RealDate = Date;
  const now = () => outside('now');
  RealDate.now = now;
  globalThis.Date = RealDate.prototype.constructor = new Proxy(RealDate, {
    construct: (target, given, subclass) => Reflect.construct(target, given.length > 0 ? given : [now()], subclass),
    apply: () => new RealDate(now()).toString(),
  });
  Math.random = () => outside('random');
  // What a proxy holds cannot be seen, and so not saved.
  delete globalThis.Proxy;

  let script;
  let message;
  let messageText;
  let key;
  let touched = false;

  // A function without a call or an assignment changes nothing, so nothing need be checked or undone after it.
  const purity = new Map();
  function isPure(called) {
    let pure = purity.get(called);
    if (pure === undefined) {
      const body = sourceOf.call(called).replace(/^[\w\s]*\([\w\s,]*\)/, '');
      pure = !/[\w$)\]]\s*(\?\.)?\(|[^=!<>]=[^=>]|<<=|>>=|\+\+|--|`|\/\*|\/\/|[^ -~\s]|\b(delete|new|for)\b/
        .test(body.replace(/\b(if|return)\s*\(/g, '!('));
      purity.set(called, pure);
    }
    return pure;
  }

  function decode(text) {
    return text[0] === PACKED ? memory.unpack(text.slice(1)) : values.read(text);
  }

  function isAsRead(object, text) {
    if (text[0] !== '{') {
      return memory.pack(object) === memory.pack(decode(text));
    }
    try {
      const written = stringify(object);
      return written === text || written === stringify(parse(text));
    } catch (beyondJson) {
      return false;
    }
  }

  // The group that a call works on. Its messages are read only when the script looks at them, so that a call which
  // asks for the length, or for the last one, costs no more in a long group.
  let list;
  let start;
  let texts;
  let unread;
  let written;
  const whole = new WeakSet();

  function openList(length, rewritten) {
    list = rewritten === '' ? [] : memory.unpack(rewritten);
    start = list.length;
    list.length = start + length;
    texts = [];
    texts.length = length;
    unread = length;
    written = false;
  }

  function readRange(from, to) {
    const fetched = outside('items', from, to).split('\n');
    for (let index = from; index < to; index++) {
      if (texts[index] === undefined) {
        list[start + index] = decode(texts[index] = fetched[index - from]);
        unread--;
      }
    }
  }

  function readAll() {
    if (unread > 0) {
      readRange(0, texts.length);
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
      if (index >= 0 && index < texts.length && texts[index] === undefined && index % 1 === 0) {
        const scanning = texts.length - unread >= 2;
        readRange(scanning ? 0 : index, scanning ? texts.length : index + 1);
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

  function released(result, name) {
    if (typeof result !== 'object' || result === null || Array.isArray(result)) {
      throw new Error(`${name} must return a message, such as {Body: 1, Attributes: {}}`);
    }
    values.holds(result);
    const attributes = result.Attributes ?? {};
    const stray = 'Body' in result ? undefined : keys(result).find(member => member !== 'Attributes' && member !== 'Encoding');
    if (stray !== undefined) {
      throw new Error(`${name} returned a message with ${stray}, but no Body`);
    }
    const text = values.write(attributes);
    if (text[0] !== '{') {
      throw new Error(`${name} returned Attributes that are no object`);
    }
    const body = result.Body;
    if (typeof body === 'number' && body - body !== 0) {
      throw new Error(`${name} returned the Body ${body}, which JSON cannot hold`);
    }
    return `R{"Body":${values.write(body)},"Attributes":${text}}`;
  }

  function releaseList() {
    readAll();
    return released(script.aggregate()(list), 'aggregate');
  }

  function joinList(length, rewritten) {
    openList(length, rewritten);
    list.push(message);
    const canRelease = script.canRelease();
    const pure = isPure(canRelease);
    const complete = values.holds(canRelease(new Proxy(list, traps)));
    if (!pure && (complete || unread === 0)) {
      whole.add(list);
    }
    if (complete) {
      return releaseList();
    }
    if (pure || !(written || rewritten !== '' || !isAsRead(message, messageText)
        || texts.some((text, index) => !isAsRead(list[start + index], text)))) {
      return '';
    }
    readAll();
    return 'L' + memory.pack(list);
  }

  return {
    use(functions) {
      script = functions;
    },

    // Whether the last call, if it failed, may have changed the script's variables.
    wasTouched: () => touched,

    // Gives the key and, on a second line, the message if getGroupKey has changed it.
    admit(text) {
      const getGroupKey = script.getGroupKey();
      touched = !isPure(getGroupKey);
      message = values.read(messageText = text);
      key = getGroupKey(message);
      if (typeof key === 'number' && key - key !== 0) {
        throw new Error(`getGroupKey returned ${key}, which is no key`);
      }
      if (partial || !touched || isAsRead(message, text)) {
        return values.write(key);
      }
      return values.write(key) + '\n' + (messageText = PACKED + memory.pack(message));
    },

    // For the message that was admitted last, its key and its text are empty.
    // Gives nothing if the group stays open, L and the list if that has changed, or R and the result.
    join(keyText, text, length, rewritten) {
      touched = true;
      if (text !== '') {
        message = decode(messageText = text);
        key = values.read(keyText);
      }
      try {
        if (!partial) {
          return joinList(+length, rewritten);
        }
        return values.holds(script.partialAggregate()(key, message))
          ? released(script.getAggregation()(key), 'getAggregation') : '';
      } finally {
        list = undefined;
      }
    },

    release(keyText, length, rewritten) {
      touched = true;
      if (partial) {
        return released(script.getAggregation()(values.read(keyText)), 'getAggregation');
      }
      openList(+length, rewritten);
      return releaseList();
    },
  };
})
