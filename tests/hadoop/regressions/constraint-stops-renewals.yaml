version: 1
yarn:
  hadoop: 3.4.3
  properties: {yarn.scheduler.capacity.schedule-asynchronously.enable: 'false', yarn.scheduler.capacity.root.queues: 'b,ops,default,etl', yarn.scheduler.capacity.root.default.queues: 'dev,high,low', yarn.scheduler.capacity.root.default.low.queues: 'bi,prod',
    yarn.scheduler.capacity.root.default.low.bi.queues: etl, yarn.scheduler.capacity.root.default.high.queues: 'bi,high', yarn.scheduler.capacity.root.b.capacity: '44.5', yarn.scheduler.capacity.root.ops.capacity: '22.2',
    yarn.scheduler.capacity.root.default.capacity: '22.2', yarn.scheduler.capacity.root.etl.capacity: '11.1', yarn.scheduler.capacity.root.default.dev.capacity: '50', yarn.scheduler.capacity.root.default.high.capacity: '25',
    yarn.scheduler.capacity.root.default.low.capacity: '25', yarn.scheduler.capacity.root.default.high.bi.capacity: '51', yarn.scheduler.capacity.root.default.high.high.capacity: '49', yarn.scheduler.capacity.root.default.low.bi.capacity: '77.5',
    yarn.scheduler.capacity.root.default.low.prod.capacity: '22.5', yarn.scheduler.capacity.root.default.low.bi.etl.capacity: '100', yarn.resourcemanager.placement-constraints.handler: scheduler, yarn.scheduler.capacity.root.default.low.prod.user-limit-factor: '10'}
  partitions: []
  nodes:
  - name: n
    racks: 3
    partition: ''
    resources: {memory-mb: 16384, vcores: 4}
    count: 39
  groups: {}
  apps:
  - name: app1
    queue: root.default.low.bi.etl
    submit: 39
    requests: []
    master: {memory-mb: 2048, vcores: 1}
  - name: app2
    queue: root.b
    requests:
    - count: 67
      resources: {memory-mb: 3072, vcores: 1}
    master: {memory-mb: 2048, vcores: 1}
  - name: app4
    queue: root.default.high.high
    requests:
    - count: 12
      resources: {memory-mb: 3072, vcores: 3}
      duration: 60
      tags: [spark]
  - name: app9
    queue: root.b
    user: dee
    requests:
    - count: 279
      resources: {memory-mb: 500, vcores: 1}
  - name: app12
    queue: root.default.low.prod
    submit: 1
    requests:
    - count: 71
      resources: {memory-mb: 500, vcores: 3}
      duration: 30
      constraint: cardinality,NODE,all/spark,1,1
    - count: 16
      resources: {memory-mb: 3072, vcores: 1}
      constraint: or(cardinality,node,not-self/spark,1,3:in,node,spark)
    master: {memory-mb: 512, vcores: 1}
  - name: app15
    queue: root.etl
    requests:
    - count: 69
      resources: {memory-mb: 1024, vcores: 2}
      duration: 60
    - count: 62
      resources: {memory-mb: 500, vcores: 1}
      duration: 30
      tags: [spark]
    master: {memory-mb: 2048, vcores: 1}
events: []
description: until 91
