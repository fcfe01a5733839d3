# state.sql is what format 1 held when this had read n = 1 to 9, and was killed. Neither file may change.
- {type: deduplicate, configuration: {fields: [n]}}
- type: aggregate
  configuration: {by: value.n % 1, size: 2, fields: [{name: sum, function: sum, expression: value.n}, {name: all, function: collect, expression: value.n}]}
- type: aggregate
  configuration:
    partialAggregation: true
    script: |
      const sums = new Map(); let calls = 0n;
      function getGroupKey(m) { return 'all'; }
      function partialAggregate(key, m) { calls++; sums.set(key, (sums.get(key) ?? 0) + m.Body.sum); return true; }
      function getAggregation(key) { return {Body: [sums.get(key), calls]}; }
- type: aggregate
  configuration:
    script: |
      const getGroupKey = m => 'all', canRelease = list => list.length == 5, aggregate = list => ({Body: list.map(m => m.Body)});
