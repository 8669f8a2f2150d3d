version: 1
yarn:
  hadoop: 3.4.3
  properties: {yarn.scheduler.capacity.schedule-asynchronously.enable: 'false', yarn.scheduler.capacity.root.queues: 'adhoc,ops', yarn.scheduler.capacity.root.ops.queues: 'b,c', yarn.scheduler.capacity.root.adhoc.capacity: '58',
    yarn.scheduler.capacity.root.ops.capacity: '42', yarn.scheduler.capacity.root.ops.b.capacity: '75', yarn.scheduler.capacity.root.ops.c.capacity: '25', yarn.resourcemanager.opportunistic-container-allocation.enabled: 'true',
    yarn.nodemanager.opportunistic-containers-max-queue-length: '5'}
  partitions: []
  nodes:
  - name: n
    racks: 1
    partition: ''
    resources: {memory-mb: 8192, vcores: 16}
    count: 1
  groups: {}
  apps:
  - name: app2
    queue: root.ops.c
    requests:
    - count: 1
      resources: {memory-mb: 500, vcores: 3}
      duration: 0
      stage: 2
      execution: OPPORTUNISTIC
    - count: 1
      resources: {memory-mb: 500, vcores: 1}
      duration: 2.5
  - name: app6
    queue: root.ops.b
    requests:
    - count: 2
      resources: {memory-mb: 1500, vcores: 1}
      execution: OPPORTUNISTIC
    master: {memory-mb: 2048, vcores: 1}
  - name: app7
    queue: root.adhoc
    requests:
    - count: 2
      resources: {memory-mb: 1024, vcores: 1}
      delay: 3
      execution: OPPORTUNISTIC
events:
- {at: 7.5, kind: kill, target: app6}
description: until 8
