version: 1
yarn:
  hadoop: 3.4.3
  properties: {yarn.scheduler.capacity.schedule-asynchronously.enable: 'false', yarn.scheduler.capacity.resource-calculator: org.apache.hadoop.yarn.util.resource.DominantResourceCalculator, yarn.resource-types: yarn.io/gpu,
    yarn.scheduler.capacity.legacy-queue-mode.enabled: 'false', yarn.scheduler.capacity.root.queues: 'default,a,ml', yarn.scheduler.capacity.root.default.capacity: 2w, yarn.scheduler.capacity.root.a.capacity: '8',
    yarn.scheduler.capacity.root.ml.capacity: '28', yarn.scheduler.capacity.root.default.user-limit-factor: '10', yarn.scheduler.capacity.root.a.minimum-user-limit-percent: '50', yarn.cluster.max-application-priority: '5',
    yarn.resourcemanager.placement-constraints.handler: placement-processor, yarn.resourcemanager.scheduler.monitor.enable: 'true', yarn.resourcemanager.monitor.capacity.preemption.intra-queue-preemption.enabled: 'true'}
  partitions: []
  nodes:
  - name: n
    racks: 2
    partition: ''
    resources: {memory-mb: 4096, vcores: 6, yarn.io/gpu: 2}
    count: 13
    attributes: {java: '1', nm.yarn.io/os: '2'}
  groups:
    ann: [etl, staff, dev]
    bob: [ml]
    cy: [etl, dev, staff]
    dee: [staff]
    eve: [dev, staff]
  apps:
  - name: app24
    queue: root.a
    submit: 14
    requests:
    - count: 1
      resources: {memory-mb: 1024, vcores: 3}
    priority: 4
  - name: app25
    queue: root.a
    user: eve
    requests:
    - count: 2
      resources: {memory-mb: 1024, vcores: 1, yarn.io/gpu: 1}
      tags: [hbase]
    master: {memory-mb: 1024, vcores: 1}
  - name: app26
    queue: root.default
    requests:
    - count: 49
      resources: {memory-mb: 1024, vcores: 1}
events: []
description: until 30
