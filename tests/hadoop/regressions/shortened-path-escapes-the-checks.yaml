version: 1
yarn:
  hadoop: 3.4.3
  properties: {yarn.scheduler.capacity.schedule-asynchronously.enable: 'false', yarn.scheduler.capacity.root.queues: b, yarn.scheduler.capacity.root.b.accessible-node-labels: ' ', yarn.scheduler.capacity.root.b.capacity: '100',
    yarn.scheduler.capacity.root.b.auto-queue-creation-v2.enabled: 'true'}
  partitions:
  - {name: x, exclusive: false}
  nodes: []
  groups: {}
  apps:
  - name: app2
    queue: b.team.two
    requests:
    - count: 1
      resources: {memory-mb: 4096, vcores: 1}
      partition: x
events: []
description: until 0
