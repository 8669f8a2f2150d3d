version: 1
yarn:
  hadoop: 3.4.3
  properties: {yarn.scheduler.capacity.schedule-asynchronously.enable: 'false', yarn.scheduler.capacity.root.queues: 'high,bi', yarn.scheduler.capacity.root.high.capacity: '[memory=207257,vcores=101]',
    yarn.scheduler.capacity.root.bi.capacity: '[memory=68485,vcores=33]', yarn.scheduler.capacity.root.bi.minimum-user-limit-percent: '25', yarn.scheduler.capacity.root.bi.ordering-policy: fair, yarn.scheduler.capacity.root.high.auto-queue-creation-v2.enabled: 'true',
    yarn.resourcemanager.scheduler.monitor.enable: 'true', yarn.resourcemanager.monitor.capacity.preemption.max_wait_before_kill: '3000', yarn.resourcemanager.monitor.capacity.preemption.intra-queue-preemption.enabled: 'true'}
  partitions: []
  nodes:
  - name: m
    racks: 3
    partition: ''
    resources: {memory-mb: 16384, vcores: 8}
    count: 7
  - name: n
    racks: 1
    partition: ''
    resources: {memory-mb: 32768, vcores: 16}
    count: 19
  groups: {}
  apps:
  - name: app2
    queue: root.bi
    user: ann
    requests: []
  - name: app3
    queue: root.bi
    user: eve
    submit: 10
    requests:
    - count: 55
      resources: {memory-mb: 2048, vcores: 1}
      duration: 1
      delay: 0.5
  - name: app5
    queue: root.bi
    requests: []
  - name: app6
    queue: high.new
    submit: 2
    requests:
    - count: 130
      resources: {memory-mb: 1024, vcores: 1}
      delay: 12
  - name: app14
    queue: root.bi
    requests:
    - count: 10
      resources: {memory-mb: 4096, vcores: 3}
      delay: 12
    master: {memory-mb: 1024, vcores: 1}
  - name: app20
    queue: root.bi
    user: cy
    submit: 7
    requests:
    - count: 40
      resources: {memory-mb: 1024, vcores: 1}
      delay: 3
events: []
description: until 18
