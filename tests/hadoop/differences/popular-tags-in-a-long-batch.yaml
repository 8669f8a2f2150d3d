version: 1
yarn:
  hadoop: 3.4.3
  properties: {yarn.scheduler.capacity.schedule-asynchronously.enable: 'false', yarn.scheduler.capacity.root.queues: 'prod,low,high,web', yarn.scheduler.capacity.root.prod.queues: high5, yarn.scheduler.capacity.root.prod.capacity: '6',
    yarn.scheduler.capacity.root.low.capacity: '63', yarn.scheduler.capacity.root.high.capacity: '6', yarn.scheduler.capacity.root.web.capacity: '25', yarn.scheduler.capacity.root.prod.high5.capacity: '100',
    yarn.resourcemanager.placement-constraints.handler: placement-processor, yarn.resourcemanager.placement-constraints.algorithm.iterator: POPULAR_TAGS}
  partitions: []
  nodes:
  - name: n
    racks: 1
    partition: ''
    resources: {memory-mb: 8192, vcores: 6}
    count: 5
  - name: m
    racks: 3
    partition: ''
    resources: {memory-mb: 10000, vcores: 4}
    count: 8
  groups: {}
  apps:
  - name: app5
    queue: root.prod.high5
    requests:
    - count: 27
      resources: {memory-mb: 1024, vcores: 1}
      tags: [zk]
    - count: 14
      resources: {memory-mb: 500, vcores: 1}
      tags: [hbase]
events: []
description: until 0
