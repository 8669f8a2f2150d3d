version: 1
yarn:
  hadoop: 3.4.3
  properties: {yarn.scheduler.capacity.schedule-asynchronously.enable: 'false', yarn.scheduler.capacity.root.queues: 'etl,prod', yarn.scheduler.capacity.root.prod.queues: a, yarn.scheduler.capacity.root.etl.capacity: '70',
    yarn.scheduler.capacity.root.prod.capacity: '30', yarn.scheduler.capacity.root.prod.a.capacity: '100', yarn.resourcemanager.placement-constraints.handler: placement-processor, yarn.resourcemanager.scheduler.monitor.enable: 'true',
    yarn.resourcemanager.monitor.capacity.preemption.max_wait_before_kill: '1000', yarn.resourcemanager.monitor.capacity.preemption.intra-queue-preemption.enabled: 'true'}
  partitions: []
  nodes:
  - name: m
    racks: 1
    partition: ''
    resources: {memory-mb: 8192, vcores: 6}
    count: 2
  groups:
    ann: [etl, dev]
    bob: [etl, dev, ml]
    cy: [staff, etl]
    dee: [staff, etl, dev]
  apps:
  - name: app10
    queue: root.prod.a
    requests:
    - count: 4
      resources: {memory-mb: 1024, vcores: 1}
      tags: [spark]
    master: {memory-mb: 2048, vcores: 1}
  - name: app12
    queue: root.etl
    requests:
    - count: 2
      resources: {memory-mb: 3072, vcores: 3}
    - count: 3
      resources: {memory-mb: 2048, vcores: 3}
events: []
description: until 6
