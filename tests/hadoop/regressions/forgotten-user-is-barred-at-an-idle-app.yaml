version: 1
yarn:
  hadoop: 3.4.3
  properties: {yarn.scheduler.capacity.schedule-asynchronously.enable: 'false', yarn.scheduler.capacity.root.queues: prod, yarn.scheduler.capacity.root.prod.queues: prod, yarn.scheduler.capacity.root.prod.prod.queues: b,
    yarn.scheduler.capacity.root.prod.capacity: 1w, yarn.scheduler.capacity.root.prod.prod.capacity: 1w, yarn.scheduler.capacity.root.prod.prod.b.capacity: 1w, yarn.scheduler.capacity.root.prod.prod.max-parallel-apps: '2',
    yarn.scheduler.capacity.root.prod.prod.default-application-lifetime: '15', yarn.scheduler.capacity.root.prod.prod.b.maximum-application-lifetime: '20', yarn.scheduler.capacity.queue-mappings: 'g:staff:root.prod.prod.b'}
  partitions:
  - {name: x, exclusive: true}
  - {name: y, exclusive: true}
  nodes:
  - name: n
    racks: 1
    partition: ''
    resources: {memory-mb: 10000, vcores: 4}
    count: 2
  groups:
    ann: [staff]
    bob: [staff, ml]
    cy: [ml]
    dee: [etl, dev, ml]
    eve: [staff, ml]
  apps:
  - name: app18
    queue: default
    user: ann
    requests: []
    lifetime: 60
  - name: app21
    queue: default
    user: ann
    submit: 8
    requests: []
    lifetime: 8
  - name: app24
    queue: default
    user: eve
    submit: 2
    requests: []
  - name: app34
    queue: default
    user: ann
    submit: 10
    requests: []
    master: {memory-mb: 1024, vcores: 1}
events: []
description: until 17
