version: 1
yarn:
  hadoop: 3.4.3
  properties: {yarn.scheduler.capacity.schedule-asynchronously.enable: 'false', yarn.scheduler.capacity.legacy-queue-mode.enabled: 'false', yarn.scheduler.capacity.root.queues: 'b,ml', yarn.scheduler.capacity.root.b.queues: adhoc,
    yarn.scheduler.capacity.root.b.capacity: '25.7', yarn.scheduler.capacity.root.ml.capacity: '28.7', yarn.scheduler.capacity.root.b.adhoc.capacity: 2w, yarn.scheduler.capacity.per-node-heartbeat.maximum-offswitch-assignments: '3',
    yarn.resourcemanager.placement-constraints.handler: scheduler, yarn.scheduler.capacity.root.b.adhoc.auto-queue-creation-v2.enabled: 'true', yarn.resourcemanager.scheduler.monitor.enable: 'true', yarn.resourcemanager.monitor.capacity.preemption.max_wait_before_kill: '3000'}
  partitions:
  - {name: x, exclusive: true}
  - {name: y, exclusive: true}
  nodes:
  - name: q
    racks: 3
    partition: ''
    resources: {memory-mb: 10000, vcores: 16}
    count: 2
    attributes: {java: '1', nm.yarn.io/os: '2'}
  groups: {}
  apps:
  - name: app5
    queue: root.ml
    requests:
    - count: 2
      resources: {memory-mb: 1024, vcores: 1}
      partition: missing
      constraint: nm.yarn.io/os!=1
  - name: app7
    queue: root.b.adhoc.new
    requests:
    - count: 18
      resources: {memory-mb: 500, vcores: 3}
events: []
description: until 6
