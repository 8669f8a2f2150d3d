version: 1
yarn:
  hadoop: 3.4.3
  properties: {yarn.scheduler.capacity.schedule-asynchronously.enable: 'false', yarn.scheduler.capacity.root.queues: prod, yarn.scheduler.capacity.root.prod.capacity: '[memory=90439,vcores=11]', yarn.scheduler.capacity.root.prod.auto-create-child-queue.enabled: 'true',
    yarn.scheduler.capacity.root.prod.leaf-queue-template.capacity: '[memory=45219,vcores=5]', yarn.scheduler.capacity.queue-mappings: 'u:%user:root.prod.%user', yarn.resourcemanager.scheduler.monitor.enable: 'true',
    yarn.resourcemanager.scheduler.monitor.policies: org.apache.hadoop.yarn.server.resourcemanager.scheduler.capacity.QueueManagementDynamicEditPolicy}
  partitions:
  - {name: x, exclusive: true}
  nodes:
  - name: n
    racks: 1
    partition: ''
    resources: {memory-mb: 32768, vcores: 4}
    count: 1
  groups: {}
  apps:
  - name: app8
    queue: default
    submit: 11
    requests: []
  - name: app18
    queue: default
    user: dee
    requests: []
  - name: app20
    queue: default
    user: cy
    submit: 8
    requests: []
    lifetime: 1
  - name: app23
    queue: default
    user: bob
    submit: 8
    requests: []
events: []
description: until 11
