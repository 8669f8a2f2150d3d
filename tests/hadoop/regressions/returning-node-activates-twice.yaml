version: 1
yarn:
  hadoop: 3.4.3
  properties: {yarn.scheduler.capacity.schedule-asynchronously.enable: 'false', yarn.scheduler.capacity.resource-calculator: org.apache.hadoop.yarn.util.resource.DominantResourceCalculator, yarn.resource-types: yarn.io/gpu,
    yarn.scheduler.capacity.legacy-queue-mode.enabled: 'false', yarn.scheduler.capacity.root.queues: 'a,prod,dev', yarn.scheduler.capacity.root.a.capacity: 2w, yarn.scheduler.capacity.root.prod.capacity: '[memory=34%,vcores=2,yarn.io/gpu=34%]',
    yarn.scheduler.capacity.root.prod.user-limit-factor: '2', yarn.scheduler.capacity.root.prod.minimum-user-limit-percent: '20', yarn.scheduler.capacity.root.dev.auto-create-child-queue.enabled: 'true',
    yarn.scheduler.capacity.queue-mappings: 'g:etl:root.a,u:ann:root.a,u:eve:root.prod,u:%user:root.prod,u:%user:root.dev.%user', yarn.scheduler.capacity.maximum-am-resource-percent: '0.5'}
  partitions:
  - {name: x, exclusive: false}
  nodes:
  - name: n
    racks: 1
    partition: ''
    resources: {memory-mb: 12288, vcores: 8, yarn.io/gpu: 2}
    count: 1
  groups:
    ann: [staff, ml, dev]
    bob: [ml]
    cy: [ml, staff]
    eve: [ml, dev]
  apps:
  - name: app1
    queue: default
    user: ann
    requests:
    - count: 2
      resources: {memory-mb: 1024, vcores: 3}
    master: {memory-mb: 2048, vcores: 1}
  - name: app2
    queue: default
    user: bob
    submit: 9
    requests: []
    master: {memory-mb: 2048, vcores: 1}
  - name: app3
    queue: default
    user: bob
    submit: 9
    requests: []
  - name: app4
    queue: default
    submit: 2
    requests: []
    master: {memory-mb: 1024, vcores: 1}
  - name: app9
    queue: default
    user: cy
    submit: 12
    requests: []
events:
- {at: 22, kind: unreachable, target: n-1}
- {at: 27, kind: return, target: n-1}
description: until 27
