scenario:
  version: 1
  yarn:
    hadoop: 3.4.3
    properties: {yarn.scheduler.capacity.legacy-queue-mode.enabled: 'false', yarn.resourcemanager.scheduler.monitor.enable: 'true', yarn.resourcemanager.scheduler.monitor.policies: 'org.apache.hadoop.yarn.server.resourcemanager.scheduler.capacity.QueueManagementDynamicEditPolicy,org.apache.hadoop.yarn.server.resourcemanager.scheduler.capacity.AutoCreatedQueueDeletionPolicy,org.apache.hadoop.yarn.server.resourcemanager.monitor.capacity.ProportionalCapacityPreemptionPolicy',
      yarn.scheduler.capacity.root.queues: 'ana,adhoc', yarn.scheduler.capacity.root.ana.auto-queue-creation-v2.enabled: 'true', yarn.scheduler.capacity.root.adhoc.capacity: '[memory-mb=3948,vcores=72]',
      yarn.scheduler.capacity.root.adhoc.accessible-node-labels.gpu.capacity: '[memory-mb=3G,vcores=72]', yarn.scheduler.capacity.root.adhoc.auto-create-child-queue.enabled: 'true', yarn.scheduler.capacity.root.adhoc.leaf-queue-template.accessible-node-labels.gpu.capacity: '[memory=1Gi,
        vcores=21]'}
    partitions:
    - {name: gpu}
    nodes:
    - name: ngpu0
      count: 2
      partition: gpu
      resources: {memory-mb: 9000001, vcores: 97}
    groups:
      ana: [eng, sales]
      bo: [sales]
      cy.d: [o.ps, etl, a, eng]
      users: [b, default]
steps:
- {queue: root.ana.new, user: users, name: a.b}
- {queue: root.adhoc.ana, user: users, name: etl}
- {monitors: 1600000}
- {monitors: 2000000}
