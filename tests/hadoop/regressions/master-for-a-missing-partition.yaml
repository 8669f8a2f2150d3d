version: 1
yarn:
  hadoop: 3.4.3
  properties: {yarn.scheduler.capacity.schedule-asynchronously.enable: 'false', yarn.scheduler.capacity.root.queues: web, yarn.scheduler.capacity.root.web.queues: a5, yarn.scheduler.capacity.root.web.a5.queues: bi,
    yarn.scheduler.capacity.root.web.capacity: '[memory=10813,vcores=5]', yarn.scheduler.capacity.root.web.a5.capacity: '[memory=1946,vcores=0]', yarn.scheduler.capacity.root.web.a5.bi.capacity: '[memory=700,vcores=0]',
    yarn.scheduler.capacity.root.web.a5.bi.auto-queue-creation-v2.enabled: 'true'}
  partitions:
  - {name: x, exclusive: true}
  - {name: y, exclusive: true}
  nodes:
  - name: n
    racks: 2
    partition: ''
    resources: {memory-mb: 8192, vcores: 4}
    count: 1
  groups:
    bob: [etl, ml, dev]
    cy: [staff]
    dee: [ml, dev, etl]
    eve: [staff]
  apps:
  - name: app25
    queue: root.web.a5.bi.ann
    requests: []
    master: {memory-mb: 1024, vcores: 1}
    partition: missing
events: []
description: until 0
