// Saves a script's top-level variables as text, and puts them back.
//
// What the script makes when it starts, its functions above all, is numbered. A later start makes the same again, so
// those objects are refilled in place and only the others are made anew: a function from its text, if it stands alone.
//
// A value is itself if JSON has it, and else [tag, detail]. An object is [kind, prototype, extensible, members, content],
// with three entries for each member: its key, its attributes and its value.
(function (standsAlone) {
  'use strict';
  const { parse, stringify } = JSON;
  const { Array, BigInt, Date, Error, Map, Number, Object, RegExp, Set, String, TypeError, WeakSet, eval: evaluate } = globalThis;
  const { defineProperty, getOwnPropertyDescriptor, getPrototypeOf, is, isExtensible, keys } = Object;
  const { deleteProperty, ownKeys } = Reflect;
  const global = globalThis;
  const tagOf = Object.prototype.toString;
  const [WRITABLE, ENUMERABLE, CONFIGURABLE, ACCESSOR] = [1, 2, 4, 8];
  const KINDS = new Map(['Object', 'Array', 'Map', 'Set', 'Date', 'RegExp', 'Error'].map(kind => [`[object ${kind}]`, kind]));
  const IN_EVERY_FUNCTION = new Set(['length', 'name', 'arguments', 'caller']);

  const builtIns = new Map();
  for (const name of Object.getOwnPropertyNames(global)) {
    if (Object(global[name]) === global[name]) {
      builtIns.set(name, global[name]);
      if (global[name].prototype) {
        builtIns.set(name + '.prototype', global[name].prototype);
      }
    }
  }
  const builtInNames = new Map(Array.from(builtIns, ([name, object]) => [object, name]));

  let variables = [];
  let hosts = [];
  let known = [];
  let numbers = new Map();
  const remade = new WeakSet();
  const sourceOf = Function.prototype.toString;

  function kindOf(object, starting) {
    const tag = typeof object === 'object' ? tagOf.call(object) : `[object ${typeof object}]`;
    const kind = KINDS.get(tag);
    if (kind !== undefined) {
      return kind;
    }
    const name = tag.slice(8, -1);
    // A bound function hides what it is bound to.
    const fixed = name === 'function' ? !String(object.name).startsWith('bound ') : name === 'symbol' || name.startsWith('Intl.');
    if (fixed && (starting || numbers.has(object))) {
      return name === 'function' ? 'Function' : 'Fixed';
    }
    // Not one with a function inside: once remade, it would make functions of which nothing is known.
    if (fixed && name === 'function' && sourceOf.call(object).match(/=>|\b(function|class|super|eval)\b/g)?.length === 1
        && /^(function\b|[^{]*=>)/.test(sourceOf.call(object)) && (remade.has(object) || standsAlone(object))) {
      return 'Function';
    }
    throw new TypeError(fixed ? `a ${name === 'function' ? 'closure' : name} that was made after the script's start` : `a ${name === 'function' ? 'bound function' : name}`);
  }

  function keysOf(object, kind) {
    if (kind === 'Host') {
      return keys(object).filter(key => object !== global || !variables.some(variable => variable.name === key));
    }
    if (kind === 'Function') {
      return ownKeys(object).filter(key =>
        key === 'prototype' ? KINDS.has(tagOf.call(object.prototype)) : !IN_EVERY_FUNCTION.has(key));
    }
    return kind === 'Fixed' ? [] : ownKeys(object);
  }

  function isPlainList(array) {
    const all = keys(array);
    return isExtensible(array) && all.length === array.length && (all.length === 0 || all[all.length - 1] === String(all.length - 1));
  }

  class Writer {
    constructor(starting) {
      this.starting = starting;
      this.objects = [];
      this.origins = [];
      this.numbers = new Map();
      this.origin = 'a message';
    }

    value(value) {
      switch (typeof value) {
        case 'string':
        case 'boolean':
          return value;
        case 'number':
          return is(value, -0) ? ['number', '-0'] : value - value === 0 ? value : ['number', String(value)];
        case 'undefined':
          return ['undefined'];
        case 'bigint':
          return ['bigint', String(value)];
      }
      if (value === null) {
        return null;
      }
      const name = builtInNames.get(value);
      if (name !== undefined) {
        return ['built-in', name];
      }
      let number = numbers.get(value) ?? this.numbers.get(value);
      if (number === undefined) {
        number = known.length + this.objects.length;
        this.numbers.set(value, number);
        this.objects.push(value);
        this.origins.push(this.origin);
      }
      return [number];
    }

    object(object, kind) {
      const members = [];
      let content = null;
      if (kind === 'Array' && isPlainList(object)) {
        content = [];
        for (let index = 0; index < object.length; index++) {
          content.push(this.value(object[index]));
        }
      } else {
        for (const key of keysOf(object, kind)) {
          const member = getOwnPropertyDescriptor(object, key);
          const attributes = (member.enumerable ? ENUMERABLE : 0) + (member.configurable ? CONFIGURABLE : 0)
            + (member.writable ? WRITABLE : member.writable === undefined ? ACCESSOR : 0);
          members.push(this.value(key), attributes,
            attributes & ACCESSOR ? [this.value(member.get), this.value(member.set)] : this.value(member.value));
        }
      }
      if (kind === 'Map' || kind === 'Set') {
        content = [];
        object.forEach((value, key) => kind === 'Map' ? content.push(this.value(key), this.value(value)) : content.push(this.value(key)));
      } else if (kind === 'Function' && !this.starting && !numbers.has(object)) {
        content = sourceOf.call(object);
      } else if (kind === 'Date' || kind === 'RegExp') {
        content = kind === 'Date' ? this.value(object.getTime()) : [object.source, object.flags];
      }
      const ownPrototype = kind !== 'Host' && kind !== 'Fixed' && (kind !== 'Function' || typeof getPrototypeOf(object) === 'function');
      return [kind, ownPrototype ? this.value(getPrototypeOf(object)) : false, isExtensible(object), members, content];
    }

    describe(object, origin, kind) {
      this.origin = origin;
      try {
        return this.object(object, kind ?? kindOf(object, this.starting));
      } catch (cause) {
        throw new TypeError(`${origin} holds ${cause.message}, which cannot be saved`);
      }
    }

    // The list grows while it is read, so that depth costs no stack.
    newObjects() {
      const described = [];
      for (let index = 0; index < this.objects.length; index++) {
        described.push(this.describe(this.objects[index], this.origins[index]));
      }
      return described;
    }
  }

  function make(kind, content) {
    if (kind === 'Function') {
      const made = evaluate(`(${content})`);
      remade.add(made);
      return made;
    }
    return kind === 'Array' ? [] : kind === 'Map' ? new Map() : kind === 'Set' ? new Set() : kind === 'Date' ? new Date(0)
      : kind === 'RegExp' ? new RegExp(...content) : kind === 'Error' ? new Error() : {};
  }

  class Reader {
    constructor(described) {
      this.objects = described.map(([kind, , , , content]) => make(kind, content));
      described.forEach((description, index) => this.fill(this.objects[index], description));
    }

    value(encoded) {
      if (typeof encoded !== 'object' || encoded === null) {
        return encoded;
      }
      const tag = encoded[0];
      if (typeof tag === 'number') {
        return tag < known.length ? known[tag].object : this.objects[tag - known.length];
      }
      return tag === 'built-in' ? builtIns.get(encoded[1]) : tag === 'number' ? Number(encoded[1])
        : tag === 'bigint' ? BigInt(encoded[1]) : undefined;
    }

    fill(object, [kind, prototype, extensible, members, content]) {
      if (kind === 'Array' && content !== null) {
        object.length = 0;
        content.forEach((element, index) => { object[index] = this.value(element); });
      } else if (kind === 'Map') {
        for (let index = 0; index < content.length; index += 2) {
          Map.prototype.set.call(object, this.value(content[index]), this.value(content[index + 1]));
        }
      } else if (kind === 'Set') {
        content.forEach(element => Set.prototype.add.call(object, this.value(element)));
      } else if (kind === 'Date') {
        object.setTime(this.value(content));
      }
      for (let index = 0; index < members.length; index += 3) {
        const attributes = members[index + 1];
        const value = members[index + 2];
        const member = attributes & ACCESSOR ? { get: this.value(value[0]), set: this.value(value[1]) }
          : { value: this.value(value), writable: (attributes & WRITABLE) !== 0 };
        member.enumerable = (attributes & ENUMERABLE) !== 0;
        member.configurable = (attributes & CONFIGURABLE) !== 0;
        defineProperty(object, this.value(members[index]), member);
      }
      if (prototype !== false && getPrototypeOf(object) !== this.value(prototype)) {
        Object.setPrototypeOf(object, this.value(prototype));
      }
      if (!extensible) {
        Object.preventExtensions(object);
      }
    }

    refill(object, description) {
      const [kind, , extensible] = description;
      if (kind === 'Fixed') {
        return;
      }
      if (extensible && !isExtensible(object)) {
        throw new TypeError('an object has been frozen since');
      }
      if (kind === 'Map' || kind === 'Set') {
        object.clear();
      }
      if (isExtensible(object)) {
        keysOf(object, kind).forEach(key => deleteProperty(object, key));
      }
      this.fill(object, description);
    }
  }

  function describeAll(writer) {
    const values = variables.map(variable => {
      writer.origin = 'the variable ' + variable.name;
      return writer.value(variable.get());
    });
    const inHosts = hosts.map(name => writer.describe(builtIns.get(name), name, 'Host'));
    const inKnown = known.map(({ object, origin }) => writer.describe(object, origin));
    return [values, inHosts, inKnown, writer.newObjects()];
  }

  return {
    // For when the script has run. Words are those of its text: it may keep things on a built-in that it names.
    // Gives the script's functions.
    adopt(accessors, words) {
      variables = accessors;
      hosts = ['globalThis', ...words.split(' ').flatMap(word => [word, word + '.prototype'])]
        .filter((name, index, all) => builtIns.has(name) && all.indexOf(name) === index);
      const writer = new Writer(true);
      describeAll(writer);
      known = writer.objects.map((object, index) => ({ object, origin: writer.origins[index] }));
      numbers = writer.numbers;
      return writer.objects.filter(object => typeof object === 'function');
    },

    capture() {
      return stringify(describeAll(new Writer(false)));
    },

    restore(text) {
      const [values, inHosts, inKnown, described] = parse(text);
      const reader = new Reader(described);
      inHosts.forEach((description, index) => reader.refill(builtIns.get(hosts[index]), description));
      inKnown.forEach((description, index) => reader.refill(known[index].object, description));
      variables.forEach((variable, index) => {
        const value = reader.value(values[index]);
        if (!is(value, variable.get())) {
          variable.set(value);
        }
      });
    },

    // For a message or a list that the script has changed, and that may now hold more than JSON can.
    pack(value) {
      const writer = new Writer(false);
      return stringify([writer.value(value), writer.newObjects()]);
    },

    unpack(text) {
      const [value, described] = parse(text);
      return new Reader(described).value(value);
    },
  };
})
