version: 1
yarn:
  hadoop: 3.4.3
  properties: {yarn.scheduler.capacity.schedule-asynchronously.enable: 'false', yarn.scheduler.capacity.resource-calculator: org.apache.hadoop.yarn.util.resource.DominantResourceCalculator, yarn.resource-types: yarn.io/gpu,
    yarn.scheduler.capacity.root.queues: 'ml,adhoc', yarn.scheduler.capacity.root.ml.queues: prod, yarn.scheduler.capacity.root.adhoc.queues: 'default,a', yarn.scheduler.capacity.root.adhoc.a.queues: 'low,ops',
    yarn.scheduler.capacity.root.ml.capacity: '73', yarn.scheduler.capacity.root.adhoc.capacity: '27', yarn.scheduler.capacity.root.ml.prod.capacity: '100', yarn.scheduler.capacity.root.adhoc.default.capacity: '82',
    yarn.scheduler.capacity.root.adhoc.a.capacity: '18', yarn.scheduler.capacity.root.adhoc.a.low.capacity: '86', yarn.scheduler.capacity.root.adhoc.a.ops.capacity: '14', yarn.scheduler.capacity.root.adhoc.default.user-limit-factor: '-1',
    yarn.resourcemanager.placement-constraints.handler: scheduler, yarn.scheduler.capacity.root.adhoc.a.ops.auto-queue-creation-v2.enabled: 'true', yarn.resourcemanager.scheduler.monitor.enable: 'true',
    yarn.resourcemanager.monitor.capacity.preemption.max_wait_before_kill: '1000', yarn.resourcemanager.monitor.capacity.preemption.monitoring_interval: '1000'}
  partitions: []
  nodes:
  - name: n
    racks: 2
    partition: ''
    resources: {memory-mb: 16384, vcores: 8, yarn.io/gpu: 2}
    count: 19
  groups:
    ann: [dev, etl]
    cy: [ml]
    dee: [dev]
    eve: [etl, ml, dev]
  apps:
  - name: app1
    queue: root.adhoc.default
    requests:
    - count: 145
      resources: {memory-mb: 1024, vcores: 1}
  - name: app4
    queue: root.ml.prod
    requests:
    - count: 1
      resources: {memory-mb: 7168, vcores: 6, yarn.io/gpu: 1}
      constraint: notin,node,hbase,spark
  - name: app30
    queue: root.adhoc.a.ops.ann
    requests:
    - count: 1
      resources: {memory-mb: 3072, vcores: 1, yarn.io/gpu: 2}
events: []
description: until 8
