version: 1
yarn:
  hadoop: 3.4.3
  properties: {yarn.scheduler.capacity.schedule-asynchronously.enable: 'false', yarn.scheduler.capacity.root.queues: dev, yarn.scheduler.capacity.root.dev.queues: web, yarn.scheduler.capacity.root.dev.capacity: '100',
    yarn.scheduler.capacity.root.dev.web.capacity: '100', yarn.resourcemanager.placement-constraints.handler: scheduler}
  partitions: []
  nodes:
  - name: m
    racks: 2
    partition: ''
    resources: {memory-mb: 8192, vcores: 4}
    count: 1
  - name: p
    racks: 3
    partition: ''
    resources: {memory-mb: 4096, vcores: 4}
    count: 2
  groups: {}
  apps:
  - name: app2
    queue: root.dev.web
    relaunch: true
    requests:
    - count: 1
      resources: {memory-mb: 6144, vcores: 3}
      constraint: notin,node,all/hbase
events:
- {at: 27, kind: gone, target: rack-1}
description: until 27
