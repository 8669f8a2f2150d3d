version: 1
yarn:
  hadoop: 3.4.3
  properties: {yarn.scheduler.capacity.root.queues: pool, yarn.scheduler.capacity.root.pool.capacity: '100', yarn.scheduler.capacity.root.pool.auto-create-child-queue.enabled: 'true', yarn.scheduler.capacity.root.pool.leaf-queue-template.capacity: '100',
    yarn.scheduler.capacity.queue-mappings: 'u:%user:root.pool.%user', yarn.resourcemanager.scheduler.monitor.enable: 'true', yarn.resourcemanager.scheduler.monitor.policies: org.apache.hadoop.yarn.server.resourcemanager.scheduler.capacity.QueueManagementDynamicEditPolicy,
    yarn.scheduler.capacity.user.ann.max-parallel-apps: '0'}
  nodes:
  - name: n
    resources: {memory-mb: 4096, vcores: 4}
  apps:
  - name: b0
    queue: default
    user: bob
    submit: 0
    requests:
    - count: 1
      resources: {memory-mb: 1024, vcores: 1}
      duration: 1
  - name: a1
    queue: default
    user: ann
    submit: 1
    requests:
    - count: 1
      resources: {memory-mb: 1024, vcores: 1}
  - name: e1
    queue: default
    user: eve
    submit: 2
    requests:
    - count: 1
      resources: {memory-mb: 1024, vcores: 1}
      duration: 8
  - name: b1
    queue: default
    user: bob
    submit: 5
    requests:
    - count: 1
      resources: {memory-mb: 1024, vcores: 1}
description: until 20
