version: 1
yarn:
  hadoop: 3.4.3
  properties: {yarn.scheduler.capacity.schedule-asynchronously.enable: 'false', yarn.scheduler.capacity.resource-calculator: org.apache.hadoop.yarn.util.resource.DominantResourceCalculator, yarn.scheduler.capacity.root.queues: 'a,adhoc',
    yarn.scheduler.capacity.root.a.capacity: '65', yarn.scheduler.capacity.root.adhoc.capacity: '35', yarn.scheduler.capacity.root.adhoc.maximum-capacity: '40', yarn.scheduler.capacity.reservations-continue-look-all-nodes: 'false',
    yarn.scheduler.capacity.per-node-heartbeat.maximum-container-assignments: '-1'}
  partitions: []
  nodes:
  - name: n
    racks: 1
    partition: ''
    resources: {memory-mb: 4096, vcores: 16}
    count: 6
  groups: {}
  apps:
  - name: app4
    queue: root.a
    requests:
    - count: 1
      resources: {memory-mb: 4096, vcores: 1}
    - count: 2
      resources: {memory-mb: 1024, vcores: 1}
    master: {memory-mb: 2048, vcores: 1}
  - name: app5
    queue: root.adhoc
    submit: 12
    requests:
    - count: 1
      resources: {memory-mb: 1024, vcores: 2}
      hosts: [n-1, n-5]
  - name: app6
    queue: root.a
    user: dee
    requests:
    - count: 7
      resources: {memory-mb: 1024, vcores: 1}
    master: {memory-mb: 1024, vcores: 1}
events: []
description: until 12
