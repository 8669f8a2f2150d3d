version: 1
yarn:
  hadoop: 3.4.3
  properties: {yarn.scheduler.capacity.schedule-asynchronously.enable: 'false', yarn.scheduler.capacity.resource-calculator: org.apache.hadoop.yarn.util.resource.DominantResourceCalculator, yarn.scheduler.capacity.root.queues: c,
    yarn.scheduler.capacity.root.c.capacity: 2w, yarn.scheduler.capacity.root.c.accessible-node-labels.x.capacity: 2w, yarn.resourcemanager.placement-constraints.handler: placement-processor, yarn.scheduler.capacity.root.c.auto-create-child-queue.enabled: 'true',
    yarn.scheduler.capacity.root.c.leaf-queue-template.capacity: '50', yarn.scheduler.capacity.root.c.leaf-queue-template.accessible-node-labels.x.capacity: '50', yarn.scheduler.capacity.queue-mappings: 'u:%user:root.c.%user,u:%user:root.c.%user',
    yarn.scheduler.capacity.queue-mappings-override.enable: 'true', yarn.resourcemanager.scheduler.monitor.enable: 'true', yarn.resourcemanager.monitor.capacity.preemption.max_wait_before_kill: '0'}
  partitions:
  - {name: x, exclusive: true}
  nodes:
  - name: p
    racks: 1
    partition: ''
    resources: {memory-mb: 8192, vcores: 16}
    count: 3
  - name: m
    racks: 1
    partition: x
    resources: {memory-mb: 32768, vcores: 4}
    count: 1
  groups:
    ann: [dev]
    bob: [ml, etl]
    cy: [etl]
    dee: [ml]
    eve: [ml]
  apps:
  - name: app4
    queue: default
    user: cy
    submit: 17
    requests: []
  - name: app5
    queue: default
    user: bob
    requests: []
  - name: app8
    queue: root.default.c5
    requests: []
  - name: app9
    queue: default
    submit: 19
    requests:
    - count: 1
      resources: {memory-mb: 1500, vcores: 2}
      partition: x
  - name: app10
    queue: default
    user: cy
    submit: 17
    requests:
    - count: 3
      resources: {memory-mb: 3072, vcores: 1}
      partition: x
      tags: [zk]
events: []
description: until 24
