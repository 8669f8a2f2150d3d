version: 1
yarn:
  hadoop: 3.4.3
  properties: {yarn.scheduler.capacity.schedule-asynchronously.enable: 'false', yarn.scheduler.capacity.root.queues: bi, yarn.scheduler.capacity.root.bi.queues: adhoc, yarn.scheduler.capacity.root.bi.adhoc.queues: default,
    yarn.scheduler.capacity.root.bi.capacity: 3w, yarn.scheduler.capacity.root.bi.accessible-node-labels.y.capacity: 1w, yarn.scheduler.capacity.root.bi.adhoc.capacity: 2w, yarn.scheduler.capacity.root.bi.adhoc.accessible-node-labels.y.capacity: 7w,
    yarn.scheduler.capacity.root.bi.adhoc.default.capacity: 0.5w, yarn.scheduler.capacity.root.bi.adhoc.default.accessible-node-labels.y.capacity: 3w, yarn.scheduler.capacity.root.bi.adhoc.default.minimum-user-limit-percent: '1',
    yarn.scheduler.capacity.root.bi.adhoc.max-parallel-apps: '2'}
  partitions:
  - {name: x, exclusive: false}
  - {name: y, exclusive: true}
  nodes:
  - name: p
    racks: 3
    partition: y
    resources: {memory-mb: 8192, vcores: 8}
    count: 1
    attributes: {java: '1'}
  - name: q
    racks: 1
    partition: ''
    resources: {memory-mb: 32768, vcores: 4}
    count: 1
    attributes: {java: '1', nm.yarn.io/os: '2'}
  groups:
    ann: [ml]
    bob: [etl]
    cy: [etl, ml]
    dee: [staff]
    eve: [staff, ml]
  apps:
  - name: app3
    queue: default
    user: bob
    requests:
    - count: 2
      resources: {memory-mb: 4096, vcores: 1}
      partition: y
  - name: app8
    queue: default
    requests:
    - count: 2
      resources: {memory-mb: 2731, vcores: 1}
  - name: app9
    queue: default
    user: bob
    requests: []
    lifetime: 8
  - name: app11
    queue: default
    user: bob
    requests: []
    lifetime: 8
events: []
description: until 8
