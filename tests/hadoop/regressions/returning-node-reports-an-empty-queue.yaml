version: 1
yarn:
  hadoop: 3.4.3
  properties: {yarn.scheduler.capacity.schedule-asynchronously.enable: 'false', yarn.scheduler.capacity.root.queues: etl, yarn.scheduler.capacity.root.etl.capacity: '100', yarn.resourcemanager.opportunistic-container-allocation.enabled: 'true',
    yarn.nodemanager.opportunistic-containers-max-queue-length: '5'}
  partitions: []
  nodes:
  - name: n
    racks: 1
    partition: ''
    resources: {memory-mb: 12288, vcores: 4}
    count: 1
  groups: {}
  apps:
  - name: app6
    queue: root.etl
    requests:
    - count: 10
      resources: {memory-mb: 500, vcores: 1}
      execution: OPPORTUNISTIC
events:
- {at: 4, kind: unreachable, target: n-1}
- {at: 4, kind: return, target: n-1}
description: until 4
