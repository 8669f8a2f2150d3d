version: 1
yarn:
  hadoop: 3.4.3
  properties: {yarn.scheduler.capacity.schedule-asynchronously.enable: 'false', yarn.scheduler.capacity.root.queues: 'prod,default', yarn.scheduler.capacity.root.prod.queues: prod, yarn.scheduler.capacity.root.prod.prod.queues: default,
    yarn.scheduler.capacity.root.prod.capacity: '87', yarn.scheduler.capacity.root.default.capacity: '13', yarn.scheduler.capacity.root.prod.prod.capacity: '100', yarn.scheduler.capacity.root.prod.prod.default.capacity: '100',
    yarn.scheduler.capacity.root.default.default-application-lifetime: '15', yarn.scheduler.capacity.mapping-rule-format: json, yarn.scheduler.capacity.mapping-rule-json: '{"rules": [{"type": "user", "matches":
      "*", "policy": "defaultQueue", "fallbackResult": "placeDefault", "create": false}]}'}
  partitions: []
  nodes:
  - name: m
    racks: 2
    partition: ''
    resources: {memory-mb: 8192, vcores: 6}
    count: 1
  groups:
    ann: [ml, staff]
    bob: [ml, etl, dev]
    cy: [etl, dev, staff]
    dee: [ml]
    eve: [etl]
  apps:
  - name: app15
    queue: default
    requests:
    - count: 1
      resources: {memory-mb: 2048, vcores: 1}
events: []
description: until 15
