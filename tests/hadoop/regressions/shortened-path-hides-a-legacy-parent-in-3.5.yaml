version: 1
yarn:
  hadoop: 3.5.0
  properties: {yarn.scheduler.capacity.schedule-asynchronously.enable: 'false', yarn.scheduler.capacity.legacy-queue-mode.enabled: 'false', yarn.scheduler.capacity.root.queues: bi, yarn.scheduler.capacity.root.bi.queues: low,
    yarn.scheduler.capacity.root.bi.low.high.auto-create-child-queue.enabled: 'true', yarn.scheduler.capacity.queue-mappings: 'u:%user:root.bi.low.high.%user', yarn.scheduler.capacity.root.bi.low.auto-queue-creation-v2.enabled: 'true'}
  partitions:
  - {name: x, exclusive: false}
  - {name: y, exclusive: false}
  nodes: []
  groups: {}
  apps:
  - name: app5
    queue: default
    submit: 17
    requests: []
  - name: app31
    queue: low.high.ann
    requests: []
events: []
description: until 17
