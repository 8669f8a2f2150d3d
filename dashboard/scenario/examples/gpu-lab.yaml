version: 1
name: GPU lab
description: >-
  Capacity vectors mix amounts, percentages and weights: inference has four GPUs outright, and the two training
  teams split the rest two to one.
seed: 1
yarn:
  properties:
    yarn.resource-types: yarn.io/gpu
    yarn.scheduler.capacity.legacy-queue-mode.enabled: "false"
    yarn.scheduler.capacity.resource-calculator: org.apache.hadoop.yarn.util.resource.DominantResourceCalculator
    yarn.scheduler.maximum-allocation-mb: "65536"
    yarn.scheduler.maximum-allocation-vcores: "16"
    yarn.scheduler.capacity.root.queues: inference,training,features
    yarn.scheduler.capacity.root.inference.capacity: "[memory=131072,vcores=32,yarn.io/gpu=4]"
    yarn.scheduler.capacity.root.features.capacity: "[memory=40%,vcores=50%,yarn.io/gpu=0]"
    yarn.scheduler.capacity.root.features.user-limit-factor: "2"
    yarn.scheduler.capacity.root.training.capacity: "[memory=1w,vcores=1w,yarn.io/gpu=100%]"
    yarn.scheduler.capacity.root.training.queues: vision,speech
    yarn.scheduler.capacity.root.training.vision.capacity: 2w
    yarn.scheduler.capacity.root.training.vision.user-limit-factor: "2"
    yarn.scheduler.capacity.root.training.speech.capacity: 1w
    yarn.scheduler.capacity.root.training.speech.user-limit-factor: "2"
  nodes:
    - {name: gpu, count: 4, racks: 2, price: 9.8, resources: {memory-mb: 196608, vcores: 48, yarn.io/gpu: 4}}
    - {name: cpu, count: 4, racks: 2, price: 1.4, resources: {memory-mb: 98304, vcores: 24}}
  apps:
    - name: model-server
      queue: root.inference
      user: inference
      master: {memory-mb: 2048, vcores: 1}
      requests: [{count: 4, resources: {memory-mb: 24576, vcores: 4, yarn.io/gpu: 1}, duration: 14400}]
  generator:
    - name: vision
      queue: root.training.vision
      apps_per_hour: 3
      end: 10800
      users: 3
      master: {memory-mb: 2048, vcores: 1}
      resources: {memory-mb: 65536, vcores: 8, yarn.io/gpu: 2}
      containers: 2
      duration: 2400
    - name: speech
      queue: root.training.speech
      apps_per_hour: 4
      end: 10800
      users: 2
      master: {memory-mb: 2048, vcores: 1}
      resources: {memory-mb: 32768, vcores: 6, yarn.io/gpu: 1}
      containers: 2
      duration: 1800
    - name: features
      queue: root.features
      apps_per_hour: 10
      end: 12600
      users: 4
      master: {memory-mb: 2048, vcores: 1}
      resources: {memory-mb: 8192, vcores: 2}
      containers: 12
      duration: 900
