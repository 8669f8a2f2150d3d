version: 1
yarn:
  hadoop: 3.5.0
  properties: {yarn.scheduler.capacity.schedule-asynchronously.enable: 'false', yarn.scheduler.capacity.root.queues: etl, yarn.scheduler.capacity.root.etl.capacity: '[memory=2867,vcores=1]', yarn.scheduler.capacity.root.etl.auto-create-child-queue.enabled: 'true',
    yarn.scheduler.capacity.root.etl.leaf-queue-template.capacity: '[memory=1433,vcores=0]', yarn.scheduler.capacity.queue-mappings: 'u:%user:root.etl.%user', yarn.resourcemanager.scheduler.monitor.enable: 'true',
    yarn.resourcemanager.scheduler.monitor.policies: org.apache.hadoop.yarn.server.resourcemanager.scheduler.capacity.QueueManagementDynamicEditPolicy}
  partitions: []
  nodes:
  - name: n
    racks: 3
    partition: ''
    resources: {memory-mb: 8192, vcores: 4}
    count: 1
    attributes: {java: '2', nm.yarn.io/os: '2'}
  groups: {}
  apps:
  - name: app3
    queue: etl.eve
    submit: 10
    requests: []
  - name: app10
    queue: default
    submit: 15
    requests:
    - count: 3
      resources: {memory-mb: 1024, vcores: 1}
  - name: app12
    queue: default
    user: bob
    requests: []
events: []
description: until 17
