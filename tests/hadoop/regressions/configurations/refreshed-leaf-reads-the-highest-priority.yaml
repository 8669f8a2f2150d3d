scenario:
  version: 1
  yarn:
    hadoop: 3.4.3
    properties:
      yarn.scheduler.capacity.root.queues: 'a'
      yarn.scheduler.capacity.root.a.capacity: '100'
    nodes: []
refresh:
  yarn.scheduler.capacity.root.queues: 'a'
  yarn.scheduler.capacity.root.a.capacity: '100'
  yarn.cluster.max-application-priority: 'ten'
