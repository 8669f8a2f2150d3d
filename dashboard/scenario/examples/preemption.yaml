version: 1
name: Taking it back
description: A backfill borrows the whole idle cluster. When its owners return, preemption takes their shares back.
yarn:
  properties:
    yarn.scheduler.capacity.root.queues: research,billing,fraud
    yarn.scheduler.capacity.root.research.capacity: "20"
    yarn.scheduler.capacity.root.research.user-limit-factor: "5"
    yarn.scheduler.capacity.root.billing.capacity: "50"
    yarn.scheduler.capacity.root.fraud.capacity: "30"
    yarn.scheduler.capacity.root.fraud.disable_preemption: "true"
    yarn.resourcemanager.scheduler.monitor.enable: "true"
    # At the default of 0.2, taking a share back is five times as slow.
    yarn.resourcemanager.monitor.capacity.preemption.natural_termination_factor: "1.0"
  nodes:
    - {name: worker, count: 10, racks: 2, price: 0.6, resources: {memory-mb: 32768, vcores: 8}}
  apps:
    - name: backfill
      queue: root.research
      user: research
      relaunch: true
      master: {memory-mb: 4096, vcores: 1}
      requests: [{count: 90, resources: {memory-mb: 4096, vcores: 1}, duration: 900}]
    - name: invoices
      queue: root.billing
      user: billing
      submit: 180
      relaunch: true
      master: {memory-mb: 4096, vcores: 1}
      requests: [{count: 72, resources: {memory-mb: 4096, vcores: 1}, duration: 240}]
    - name: score-payments
      queue: root.fraud
      user: fraud
      submit: 420
      master: {memory-mb: 4096, vcores: 1}
      requests: [{count: 20, resources: {memory-mb: 4096, vcores: 1}, duration: 360}]
