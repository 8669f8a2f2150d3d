version: 1
yarn:
  hadoop: 3.4.3
  properties: {yarn.scheduler.capacity.schedule-asynchronously.enable: 'false', yarn.scheduler.capacity.root.queues: high, yarn.scheduler.capacity.root.high.capacity: '100', yarn.scheduler.capacity.root.high.auto-create-child-queue.enabled: 'true',
    yarn.scheduler.capacity.root.high.leaf-queue-template.capacity: '34', yarn.scheduler.capacity.queue-mappings: 'u:%user:root.high.%user', yarn.resourcemanager.scheduler.monitor.enable: 'true', yarn.resourcemanager.scheduler.monitor.policies: org.apache.hadoop.yarn.server.resourcemanager.scheduler.capacity.QueueManagementDynamicEditPolicy,
    yarn.scheduler.capacity.maximum-am-resource-percent: '0.5'}
  partitions:
  - {name: x, exclusive: true}
  nodes:
  - name: n
    racks: 3
    partition: ''
    resources: {memory-mb: 6144, vcores: 8}
    count: 1
  - name: p
    racks: 3
    partition: ''
    resources: {memory-mb: 10000, vcores: 4}
    count: 1
  groups: {}
  apps:
  - name: app7
    queue: default
    requests: []
  - name: app8
    queue: default
    user: bob
    submit: 12
    requests: []
    master: {memory-mb: 1024, vcores: 1}
  - name: app10
    queue: default
    user: ann
    requests: []
    master: {memory-mb: 512, vcores: 1}
  - name: app11
    queue: default
    user: bob
    requests: []
events:
- {at: 21, kind: unreachable, target: n-1}
description: until 22
