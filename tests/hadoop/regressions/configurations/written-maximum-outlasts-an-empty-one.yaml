scenario:
  version: 1
  yarn:
    hadoop: 3.4.3
    properties:
      yarn.scheduler.capacity.legacy-queue-mode.enabled: 'false'
      yarn.scheduler.capacity.root.queues: eng
      yarn.scheduler.capacity.root.eng.queues: etl
      yarn.scheduler.capacity.root.eng.etl.queues: users
      yarn.scheduler.capacity.root.eng.etl.users.auto-create-child-queue.enabled: 'true'
      yarn.scheduler.capacity.root.eng.etl.users.leaf-queue-template.capacity: '[memory=0Gi,vcores=0]'
    nodes:
    - {name: n, count: 1, resources: {memory-mb: 102400, vcores: 64}}
    groups: {ana: [eng]}
steps:
- {queue: root.eng.etl.users.x, user: ana, name: etl}
