version: 1
yarn:
  hadoop: 3.4.3
  properties: {yarn.scheduler.capacity.schedule-asynchronously.enable: 'false', yarn.scheduler.capacity.legacy-queue-mode.enabled: 'false', yarn.scheduler.capacity.root.queues: 'prod,ops,etl,b', yarn.scheduler.capacity.root.prod.capacity: 2w,
    yarn.scheduler.capacity.root.ops.capacity: '[memory=3w,vcores=18%]', yarn.scheduler.capacity.root.etl.capacity: '30', yarn.scheduler.capacity.root.b.capacity: '[memory=12%,vcores=12%]', yarn.resourcemanager.placement-constraints.handler: placement-processor}
  partitions: []
  nodes:
  - name: n
    racks: 1
    partition: ''
    resources: {memory-mb: 16384, vcores: 6}
    count: 1
  - name: m
    racks: 1
    partition: ''
    resources: {memory-mb: 8192, vcores: 6}
    count: 1
  groups: {}
  apps:
  - name: app6
    queue: root.ops
    requests:
    - count: 1
      resources: {memory-mb: 7168, vcores: 1}
      tags: [spark, zk]
  - name: app8
    queue: root.ops
    requests:
    - count: 1
      resources: {memory-mb: 5462, vcores: 1}
      tags: [zk]
      constraint: notin,rack,not-self/zk
    master: {memory-mb: 1024, vcores: 1}
events:
- {at: 8, kind: gone, target: m-1}
description: until 9
