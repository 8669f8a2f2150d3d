version: 1
yarn:
  hadoop: 3.5.0
  properties: {yarn.scheduler.capacity.schedule-asynchronously.enable: 'false', yarn.scheduler.capacity.root.queues: 'dev,ops', yarn.scheduler.capacity.root.dev.queues: dev, yarn.scheduler.capacity.root.dev.capacity: '60',
    yarn.scheduler.capacity.root.ops.capacity: '40', yarn.scheduler.capacity.root.dev.accessible-node-labels.x.capacity: '27', yarn.scheduler.capacity.root.ops.accessible-node-labels.x.capacity: '73', yarn.scheduler.capacity.root.dev.dev.capacity: '100',
    yarn.scheduler.capacity.root.dev.dev.accessible-node-labels.x.capacity: '100', yarn.resourcemanager.placement-constraints.handler: placement-processor, yarn.scheduler.capacity.maximum-am-resource-percent: '0.5'}
  partitions:
  - {name: x, exclusive: false}
  nodes:
  - name: m
    racks: 1
    partition: x
    resources: {memory-mb: 4096, vcores: 8}
    count: 1
  - name: n
    racks: 2
    partition: ''
    resources: {memory-mb: 6144, vcores: 8}
    count: 2
  groups: {}
  apps:
  - name: app4
    queue: root.dev.dev
    user: ann
    requests:
    - count: 2
      resources: {memory-mb: 1500, vcores: 1}
      partition: x
    - count: 4
      resources: {memory-mb: 1024, vcores: 1}
      tags: [hbase, spark]
  - name: app7
    queue: root.dev.dev
    user: ann
    requests:
    - count: 6
      resources: {memory-mb: 500, vcores: 1}
    master: {memory-mb: 512, vcores: 1}
events: []
description: until 12
