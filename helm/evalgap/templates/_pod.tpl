{{/* The parts of a pod. Each takes (list $ COMPONENT). */}}

{{- define "evalgap.checksum" -}}
{{- $files := ternary "evalgap.proxyFiles" "evalgap.files" (eq (last .) "proxy") -}}
checksum/evalgap-config: {{ include $files (first .) | sha256sum | quote }}
{{- end }}

{{/* It has no version label, so that a new chart restarts only the pods that it changes. */}}
{{- define "evalgap.podMetadata" -}}
{{- $own := get (first .).Values (last .) -}}
{{- $annotations := dict "kubectl.kubernetes.io/default-container" "evalgap" -}}
{{- if ne (last .) "migration" }}
{{- $annotations = merge $annotations (include "evalgap.checksum" . | fromYaml) }}
{{- end -}}
labels: {{- merge (include "evalgap.podLabels" . | fromYaml) ($own.podLabels | default dict) | toYaml | nindent 2 }}
annotations: {{- merge $annotations ($own.podAnnotations | default dict) | toYaml | nindent 2 }}
{{- end }}

{{/* After its streams, a proxy has 30 s to empty its spool, and a worker takes up to 30 s. */}}
{{- define "evalgap.graceSeconds" -}}
{{- $ := first . -}}
{{- $seconds := 45 -}}
{{- if eq (last .) (include "evalgap.relaying" $) }}
{{- $seconds = add $seconds $.Values.preStopSeconds ($.Values.settings.drain_timeout | default 600 | ceil) }}
{{- if eq $.Values.profile "sidecar" }}
{{- $seconds = add $seconds $.Values.modelServer.stopSeconds }}
{{- end }}
{{- end }}
{{- $seconds }}
{{- end }}

{{- define "evalgap.podSpec" -}}
{{- $ := first . -}}
{{- $component := last . -}}
{{- $own := get $.Values $component -}}
automountServiceAccountToken: false
{{- /* A Service that is called evalgap would set EVALGAP_PORT. */}}
enableServiceLinks: false
terminationGracePeriodSeconds: {{ include "evalgap.graceSeconds" . }}
securityContext: {{- toYaml $.Values.podSecurityContext | nindent 2 }}
{{- with $.Values.serviceAccountName }}
serviceAccountName: {{ quote . }}
{{- end }}
{{- with $.Values.imagePullSecrets }}
imagePullSecrets: {{- toYaml . | nindent 2 }}
{{- end }}
{{- with pick $own "nodeSelector" "tolerations" "affinity" "topologySpreadConstraints" "priorityClassName" "runtimeClassName" }}
{{ toYaml . }}
{{- end }}
{{- if and (has $component (list "proxy" "worker")) (not (hasKey $own "topologySpreadConstraints")) }}
topologySpreadConstraints:
  {{- range list "kubernetes.io/hostname" "topology.kubernetes.io/zone" }}
  - topologyKey: {{ . }}
    maxSkew: 1
    whenUnsatisfiable: ScheduleAnyway
    labelSelector:
      matchLabels: {{- include "evalgap.selector" (list $ $component) | nindent 8 }}
  {{- end }}
{{- end }}
{{- if and (eq $component "proxy") (eq $.Values.profile "sidecar") }}
{{- /*
The model server is the native sidecar, and not the proxy. So the kubelet starts it first, and
signals it only when the proxy has ended, with every stream finished.
*/}}
initContainers:
  - {{- merge (dict "restartPolicy" "Always") $.Values.modelServer.container (dict "name" "model") | toYaml | nindent 4 }}
{{- end }}
containers:
  - {{- include "evalgap.container" . | nindent 4 }}
volumes: {{- include "evalgap.volumes" . | nindent 2 }}
{{- end }}

{{- define "evalgap.container" -}}
{{- $ := first . -}}
{{- $component := last . -}}
{{- $own := get $.Values $component -}}
{{- $relays := eq $component (include "evalgap.relaying" $) -}}
{{- $slim := and (eq $component "proxy") (not (empty $.Values.proxyImage.repository)) -}}
{{- $image := ternary $.Values.proxyImage $.Values.image $slim -}}
{{- $args := dict
  "embedded" (list "serve")
  "proxy" (list "proxy")
  "worker" (list "worker" "--health-port" (toString $.Values.ports.admin))
  "console" (list "console")
  "migration" (list "store" "migrate" "--wait" (toString (int $.Values.migration.waitSeconds)))
-}}
name: evalgap
image: "{{ $image.repository }}:{{ $image.tag | default $.Chart.AppVersion }}{{ with $image.digest }}@{{ . }}{{ end }}"
imagePullPolicy: {{ $.Values.imagePullPolicy }}
args: {{ get $args $component | toJson }}
env: {{- include "evalgap.env" . | nindent 2 }}
resources: {{- $own.resources | default dict | toYaml | nindent 2 }}
securityContext: {{- toYaml $.Values.securityContext | nindent 2 }}
terminationMessagePolicy: FallbackToLogsOnError
{{- if ne $component "migration" }}
ports:
  {{- if $relays }}
  - {name: evalgap-proxy, containerPort: {{ $.Values.ports.proxy }}}
  {{- end }}
  - {name: evalgap-admin, containerPort: {{ $.Values.ports.admin }}}
startupProbe:
  httpGet: {path: /healthz, port: evalgap-admin}
  periodSeconds: 2
  timeoutSeconds: 2
  failureThreshold: 90
{{- /* Slow to give up, since a restart breaks open streams. */}}
livenessProbe:
  httpGet: {path: /healthz, port: evalgap-admin}
  periodSeconds: 10
  timeoutSeconds: 5
  failureThreshold: 6
{{- if ne $component "worker" }}
readinessProbe:
  httpGet: {path: /readyz, port: evalgap-admin}
  periodSeconds: 5
  timeoutSeconds: 5
  failureThreshold: 3
{{- end }}
{{- end }}
{{- if and $relays $.Values.preStopSeconds }}
lifecycle:
  preStop:
    sleep: {seconds: {{ $.Values.preStopSeconds }}}
{{- end }}
volumeMounts:
  - {name: evalgap-data, mountPath: /var/lib/evalgap}
  - {name: evalgap-tmp, mountPath: /tmp}
  {{- if ne $component "migration" }}
  - {name: evalgap-config, mountPath: /etc/evalgap/config, readOnly: true}
  {{- end }}
  {{- range $service, $_ := include "evalgap.certificates" . | fromYaml }}
  - {name: evalgap-{{ $service }}, mountPath: /etc/evalgap/{{ $service }}, readOnly: true}
  {{- end }}
  {{- with $own.volumeMounts }}
  {{- toYaml . | nindent 2 }}
  {{- end }}
{{- end }}

{{- define "evalgap.volumes" -}}
{{- $ := first . -}}
{{- $component := last . -}}
{{- $name := include "evalgap.name" $ -}}
- name: evalgap-data
  {{- if eq $component "embedded" }}
  persistentVolumeClaim:
    claimName: {{ $.Values.embedded.persistence.existingClaim | default (printf "%s-embedded" $name) | quote }}
  {{- else }}
  {{- /* The spool bounds itself. A sizeLimit would evict the pod, and its traffic with it. */}}
  emptyDir: {}
  {{- end }}
- name: evalgap-tmp
  emptyDir: {}
{{- if ne $component "migration" }}
- name: evalgap-config
  configMap:
    name: {{ $name }}-{{ ternary "proxy" "settings" (eq $component "proxy") }}
{{- end }}
{{- range $service, $secret := include "evalgap.certificates" . | fromYaml }}
- name: evalgap-{{ $service }}
  secret:
    secretName: {{ quote $secret }}
{{- end }}
{{- with (get $.Values $component).volumes }}
{{ toYaml . }}
{{- end }}
{{- end }}
