version: 1
yarn:
  hadoop: 3.4.3
  properties: {yarn.scheduler.capacity.schedule-asynchronously.enable: 'false', yarn.scheduler.capacity.root.queues: 'low,c,web', yarn.scheduler.capacity.root.c.queues: 'prod,ops', yarn.scheduler.capacity.root.low.capacity: '68.5',
    yarn.scheduler.capacity.root.c.capacity: '18.4', yarn.scheduler.capacity.root.web.capacity: '13.1', yarn.scheduler.capacity.root.c.prod.capacity: '97', yarn.scheduler.capacity.root.c.ops.capacity: '3',
    yarn.scheduler.capacity.user.bob.max-parallel-apps: '2', yarn.scheduler.capacity.root.web.auto-queue-creation-v2.enabled: 'true', yarn.scheduler.capacity.queue-mappings-override.enable: 'true', yarn.scheduler.capacity.mapping-rule-format: json,
    yarn.scheduler.capacity.mapping-rule-json: '{"rules": [{"type": "user", "matches": "bob", "policy": "custom", "customPlacement": "root.c.ops", "fallbackResult": "skip", "create": false}, {"type": "application",
      "matches": "app1", "policy": "secondaryGroupUser", "parentQueue": "root.web"}, {"type": "user", "matches": "dee", "policy": "primaryGroupUser"}, {"type": "application", "matches": "app1", "policy":
      "custom", "customPlacement": "root.low", "fallbackResult": "skip", "create": true}]}'}
  partitions: []
  nodes:
  - name: n
    racks: 3
    partition: ''
    resources: {memory-mb: 16384, vcores: 4}
    count: 2
  groups:
    ann: [ml, dev]
    bob: [ml, staff]
    cy: [staff]
    dee: [dev]
    eve: [ml, staff]
  apps:
  - name: app8
    queue: root.web.bob
    user: bob
    submit: 4
    requests: []
  - name: app13
    queue: root.web.bob
    user: bob
    requests: []
    master: {memory-mb: 2048, vcores: 1}
  - name: app15
    queue: default
    user: bob
    submit: 6
    requests:
    - count: 1
      resources: {memory-mb: 12000, vcores: 4}
  - name: app21
    queue: root.low
    user: bob
    requests: []
    master: {memory-mb: 1024, vcores: 1}
events:
- {at: 11.5, kind: kill, target: app8}
description: until 12
