version: 1
yarn:
  hadoop: 3.4.3
  properties: {yarn.scheduler.capacity.schedule-asynchronously.enable: 'false', yarn.scheduler.capacity.resource-calculator: org.apache.hadoop.yarn.util.resource.DominantResourceCalculator, yarn.scheduler.capacity.root.queues: 'a,high,b,ml',
    yarn.scheduler.capacity.root.high.queues: 'b,a,high,bi', yarn.scheduler.capacity.root.accessible-node-labels.x.capacity: '100', yarn.scheduler.capacity.root.accessible-node-labels.y.capacity: '100',
    yarn.scheduler.capacity.root.a.accessible-node-labels: 'x,y', yarn.scheduler.capacity.root.high.accessible-node-labels: 'x,y', yarn.scheduler.capacity.root.b.accessible-node-labels: 'x,y', yarn.scheduler.capacity.root.ml.accessible-node-labels: ' ',
    yarn.scheduler.capacity.root.a.capacity: '17.6', yarn.scheduler.capacity.root.high.capacity: '0', yarn.scheduler.capacity.root.b.capacity: '53', yarn.scheduler.capacity.root.ml.capacity: '29.4', yarn.scheduler.capacity.root.a.accessible-node-labels.x.capacity: '22',
    yarn.scheduler.capacity.root.high.accessible-node-labels.x.capacity: '33', yarn.scheduler.capacity.root.b.accessible-node-labels.x.capacity: '45', yarn.scheduler.capacity.root.a.accessible-node-labels.y.capacity: '25',
    yarn.scheduler.capacity.root.high.accessible-node-labels.y.capacity: '50', yarn.scheduler.capacity.root.b.accessible-node-labels.y.capacity: '25', yarn.scheduler.capacity.root.high.b.accessible-node-labels: 'x,y',
    yarn.scheduler.capacity.root.high.a.accessible-node-labels: ' ', yarn.scheduler.capacity.root.high.high.accessible-node-labels: y, yarn.scheduler.capacity.root.high.bi.accessible-node-labels: y, yarn.scheduler.capacity.root.high.b.capacity: '0',
    yarn.scheduler.capacity.root.high.a.capacity: '0', yarn.scheduler.capacity.root.high.high.capacity: '0', yarn.scheduler.capacity.root.high.bi.capacity: '0', yarn.scheduler.capacity.root.high.b.accessible-node-labels.x.capacity: '100',
    yarn.scheduler.capacity.root.high.b.accessible-node-labels.y.capacity: '28', yarn.scheduler.capacity.root.high.high.accessible-node-labels.y.capacity: '23', yarn.scheduler.capacity.root.high.bi.accessible-node-labels.y.capacity: '49',
    yarn.scheduler.capacity.root.a.user-limit-factor: '0.5', yarn.scheduler.capacity.root.b.user-limit-factor: '0.3', yarn.scheduler.capacity.root.ml.user-limit-factor: '4', yarn.scheduler.capacity.root.high.b.user-limit-factor: '5',
    yarn.scheduler.capacity.root.high.a.user-limit-factor: '-1', yarn.scheduler.capacity.root.high.high.user-limit-factor: '1.5', yarn.scheduler.capacity.root.high.bi.user-limit-factor: '10', yarn.scheduler.capacity.root.a.minimum-user-limit-percent: '1',
    yarn.scheduler.capacity.root.ml.minimum-user-limit-percent: '33', yarn.scheduler.capacity.root.high.b.minimum-user-limit-percent: '10', yarn.scheduler.capacity.root.high.a.minimum-user-limit-percent: '25',
    yarn.scheduler.capacity.root.high.high.minimum-user-limit-percent: '50', yarn.scheduler.capacity.root.high.bi.minimum-user-limit-percent: '10', yarn.scheduler.capacity.root.b.ordering-policy: fair,
    yarn.scheduler.capacity.root.ml.ordering-policy: fair, yarn.scheduler.capacity.root.high.a.ordering-policy: fair, yarn.scheduler.capacity.root.high.high.ordering-policy: fair, yarn.scheduler.capacity.root.high.bi.ordering-policy: fair,
    yarn.scheduler.capacity.root.b.ordering-policy.fair.enable-size-based-weight: 'true', yarn.scheduler.capacity.root.high.high.ordering-policy.fair.enable-size-based-weight: 'true', yarn.resourcemanager.placement-constraints.handler: placement-processor,
    yarn.resourcemanager.placement-constraints.retry-attempts: '5', yarn.resourcemanager.placement-constraints.algorithm.iterator: POPULAR_TAGS, yarn.resourcemanager.placement-constraints.scheduler.pool-size: '1'}
  partitions:
  - {name: x, exclusive: false}
  - {name: y, exclusive: true}
  nodes:
  - name: p
    racks: 3
    partition: y
    resources: {memory-mb: 8192, vcores: 6}
    count: 1
  - name: m
    racks: 1
    partition: x
    resources: {memory-mb: 6144, vcores: 16}
    count: 2
  - name: n
    racks: 2
    partition: ''
    resources: {memory-mb: 6144, vcores: 4}
    count: 1
  groups: {}
  apps:
  - name: app1
    queue: root.ml
    user: bob
    submit: 40
    relaunch: true
    requests:
    - count: 3
      resources: {memory-mb: 1500, vcores: 3}
      constraint: in,node,self/zk,spark
    master: {memory-mb: 1024, vcores: 1}
  - name: app2
    queue: root.b
    user: dee
    submit: 23
    relaunch: false
    requests:
    - count: 24
      resources: {memory-mb: 1024, vcores: 2}
      duration: 17
      partition: y
    master: {memory-mb: 2048, vcores: 1}
  - name: app3
    queue: root.a
    user: ann
    submit: 13
    relaunch: true
    requests:
    - count: 1
      resources: {memory-mb: 2048, vcores: 1}
    - count: 4
      resources: {memory-mb: 2048, vcores: 1}
      duration: 5
    - count: 15
      resources: {memory-mb: 2048, vcores: 1}
      partition: x
      tags: [hbase]
    master: {memory-mb: 512, vcores: 1}
  - name: app4
    queue: root.ml
    user: bob
    submit: 8
    relaunch: true
    requests:
    - count: 2
      resources: {memory-mb: 3072, vcores: 1}
      duration: 8
      constraint: in,node,zk,self/spark
    master: {memory-mb: 1024, vcores: 1}
  - name: app5
    queue: root.ml
    user: ann
    submit: 0
    relaunch: true
    requests:
    - count: 5
      resources: {memory-mb: 4096, vcores: 2}
      duration: 1
      partition: ''
    - count: 19
      resources: {memory-mb: 1024, vcores: 1}
      duration: 2.5
      partition: ''
  - name: app6
    queue: root.b
    user: ann
    submit: 1
    relaunch: false
    requests:
    - count: 34
      resources: {memory-mb: 500, vcores: 1}
      duration: 17
    master: {memory-mb: 1024, vcores: 1}
  - name: app7
    queue: root.high.b
    user: dee
    submit: 35
    relaunch: true
    requests:
    - count: 1
      resources: {memory-mb: 4096, vcores: 1}
      duration: 5
    master: {memory-mb: 2048, vcores: 1}
  - name: app8
    queue: root.high.a
    user: ann
    submit: 0
    relaunch: false
    requests:
    - count: 5
      resources: {memory-mb: 1500, vcores: 1}
      duration: 1
    - count: 2
      resources: {memory-mb: 3072, vcores: 1}
      duration: 4
      partition: y
    - count: 5
      resources: {memory-mb: 1024, vcores: 1}
      duration: 73
      partition: ''
      tags: [hbase]
    master: {memory-mb: 1024, vcores: 1}
  - name: app9
    queue: root.b
    user: ann
    submit: 39
    relaunch: true
    requests:
    - count: 1
      resources: {memory-mb: 2048, vcores: 1}
      duration: 38
      tags: [spark]
    master: {memory-mb: 512, vcores: 1}
  - name: app10
    queue: root.high.high
    user: dee
    submit: 0
    relaunch: false
    requests:
    - count: 8
      resources: {memory-mb: 500, vcores: 2}
      duration: 6
      tags: [hbase, zk]
      constraint: in,rack,zk,self/hbase
    - count: 3
      resources: {memory-mb: 2048, vcores: 2}
      duration: 68
      constraint: in,NODE,self/zk
    - count: 5
      resources: {memory-mb: 4096, vcores: 1}
      duration: 1
    master: {memory-mb: 2048, vcores: 1}
  - name: app11
    queue: root.a
    user: ann
    submit: 0
    relaunch: true
    requests:
    - count: 21
      resources: {memory-mb: 500, vcores: 1}
      duration: 27
      partition: x
      tags: [spark, zk]
      constraint: or(cardinality,NODE,self/zk,hbase,0,1:notin,node,self/hbase)
  - name: app12
    queue: root.a
    user: bob
    submit: 18
    relaunch: true
    requests:
    - count: 1
      resources: {memory-mb: 1024, vcores: 2}
      duration: 10
    partition: x
events: []
description: until 60
