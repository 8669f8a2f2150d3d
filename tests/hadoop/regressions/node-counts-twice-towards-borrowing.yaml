version: 1
yarn:
  hadoop: 3.5.0
  properties: {yarn.scheduler.capacity.schedule-asynchronously.enable: 'false', yarn.scheduler.capacity.root.queues: web, yarn.scheduler.capacity.root.web.capacity: '100', yarn.scheduler.capacity.root.web.accessible-node-labels.x.capacity: '100',
    yarn.resourcemanager.placement-constraints.handler: scheduler}
  partitions:
  - {name: x, exclusive: false}
  nodes:
  - name: n
    racks: 2
    partition: ''
    resources: {memory-mb: 12288, vcores: 6}
    count: 1
    attributes: {nm.yarn.io/os: '2'}
  - name: m
    racks: 1
    partition: x
    resources: {memory-mb: 8192, vcores: 4}
    count: 5
    attributes: {}
  groups: {}
  apps:
  - name: app2
    queue: root.web
    requests:
    - count: 1
      resources: {memory-mb: 8192, vcores: 1}
      partition: x
      stage: 1
      priority: 5
      constraint: rm.yarn.io/java=1
    - count: 2
      resources: {memory-mb: 1024, vcores: 3}
      stage: 1
events: []
description: until 0
