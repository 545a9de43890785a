# A proxy in each pod of vLLM. Add image.repository, and proxyImage.repository for the slim image.
profile: sidecar

secrets:
  name: evalgap

settings:
  kafka:
    servers: [kafka.data.svc:9092]
  clickhouse:
    url: http://clickhouse.data.svc:8123
    username: evalgap

modelServer:
  port: 8000
  container:
    name: vllm
    image: vllm/vllm-openai:v0.11.0
    command: [vllm, serve, Qwen/Qwen2.5-7B-Instruct, --port, "8000"]
    env:
      # vLLM keeps its caches under HOME, and PyTorch needs a name for a user that the image lacks.
      - {name: HOME, value: /home/vllm}
      - {name: USER, value: vllm}
    resources:
      # The weights go to the node's disk, and a pod that uses more than it asked for is evicted first.
      requests: {cpu: "4", memory: 24Gi, ephemeral-storage: 30Gi}
      limits: {memory: 24Gi, nvidia.com/gpu: 1}
    startupProbe:
      httpGet: {path: /health, port: 8000}
      periodSeconds: 10
      failureThreshold: 120
    readinessProbe:
      httpGet: {path: /health, port: 8000}
      timeoutSeconds: 5
    livenessProbe:
      httpGet: {path: /health, port: 8000}
      timeoutSeconds: 5
      failureThreshold: 6
    securityContext:
      allowPrivilegeEscalation: false
      readOnlyRootFilesystem: true
      capabilities: {drop: [ALL]}
    volumeMounts:
      - {name: home, mountPath: /home/vllm}
      - {name: tmp, mountPath: /tmp}
      - {name: shm, mountPath: /dev/shm}

proxy:
  replicas: 2
  # An update then needs no spare GPU.
  rollingUpdate: {maxSurge: 0, maxUnavailable: 1}
  tolerations:
    - {key: nvidia.com/gpu, operator: Exists, effect: NoSchedule}
  volumes:
    - {name: home, emptyDir: {}}
    - {name: tmp, emptyDir: {}}
    - {name: shm, emptyDir: {medium: Memory, sizeLimit: 2Gi}}
