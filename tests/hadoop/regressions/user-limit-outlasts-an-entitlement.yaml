version: 1
yarn:
  hadoop: 3.5.0
  properties: {yarn.scheduler.capacity.schedule-asynchronously.enable: 'false', yarn.scheduler.capacity.root.queues: adhoc, yarn.scheduler.capacity.root.adhoc.queues: low, yarn.scheduler.capacity.root.adhoc.capacity: '100',
    yarn.scheduler.capacity.root.adhoc.low.capacity: '100', yarn.scheduler.capacity.root.adhoc.low.auto-create-child-queue.enabled: 'true', yarn.scheduler.capacity.root.adhoc.low.leaf-queue-template.capacity: '20',
    yarn.scheduler.capacity.queue-mappings: 'u:%user:root.adhoc.low.%user', yarn.resourcemanager.scheduler.monitor.enable: 'true', yarn.resourcemanager.scheduler.monitor.policies: org.apache.hadoop.yarn.server.resourcemanager.scheduler.capacity.QueueManagementDynamicEditPolicy}
  partitions: []
  nodes:
  - name: n
    racks: 3
    partition: ''
    resources: {memory-mb: 4096, vcores: 6}
    count: 2
  groups: {}
  apps:
  - name: app3
    queue: low.ann
    submit: 16
    requests: []
  - name: app4
    queue: default
    user: ann
    submit: 18
    requests:
    - count: 1
      resources: {memory-mb: 1024, vcores: 1}
    master: {memory-mb: 2048, vcores: 1}
events: []
description: until 60
