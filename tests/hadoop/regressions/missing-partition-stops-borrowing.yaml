version: 1
yarn:
  hadoop: 3.5.0
  properties: {yarn.scheduler.capacity.schedule-asynchronously.enable: 'false', yarn.scheduler.capacity.root.queues: bi, yarn.scheduler.capacity.root.bi.capacity: '100', yarn.resourcemanager.placement-constraints.handler: scheduler,
    yarn.scheduler.capacity.root.bi.auto-create-child-queue.enabled: 'true', yarn.scheduler.capacity.mapping-rule-format: json, yarn.scheduler.capacity.mapping-rule-json: '{"rules": [{"type": "user", "matches":
      "*", "policy": "custom", "customPlacement": "root.bi.%primary_group"}, {"type": "group", "matches": "dev", "policy": "setDefaultQueue", "value": "root.a", "fallbackResult": "placeDefault"}]}'}
  partitions:
  - {name: x, exclusive: false}
  - {name: y, exclusive: false}
  nodes:
  - name: p
    racks: 1
    partition: y
    resources: {memory-mb: 12288, vcores: 4}
    count: 1
    attributes: {java: '1', nm.yarn.io/os: '2'}
  groups:
    ann: [etl]
    bob: [ml, dev, staff]
    cy: [dev]
    dee: [dev, etl]
    eve: [staff, etl, ml]
  apps:
  - name: app6
    queue: default
    requests:
    - count: 1
      resources: {memory-mb: 2048, vcores: 1}
      partition: missing
      constraint: rm.yarn.io/java=2
    - count: 1
      resources: {memory-mb: 1500, vcores: 1}
events: []
description: until 0
