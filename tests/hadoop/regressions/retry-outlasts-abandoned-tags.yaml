version: 1
yarn:
  hadoop: 3.4.3
  properties: {yarn.scheduler.capacity.schedule-asynchronously.enable: 'false', yarn.scheduler.capacity.root.queues: high, yarn.scheduler.capacity.root.high.capacity: '100', yarn.resourcemanager.placement-constraints.handler: placement-processor}
  partitions: []
  nodes:
  - name: m
    racks: 1
    partition: ''
    resources: {memory-mb: 8192, vcores: 4}
    count: 1
  groups: {}
  apps:
  - name: app10
    queue: root.high
    requests:
    - count: 1
      resources: {memory-mb: 1024, vcores: 1}
      tags: [hbase, spark]
    - count: 1
      resources: {memory-mb: 500, vcores: 1}
      constraint: notin,NODE,self/zk,self/hbase
    - count: 1
      resources: {memory-mb: 4096, vcores: 1}
      delay: 12
      tags: [hbase]
      constraint: notin,NODE,all/hbase
events: []
description: until 12
