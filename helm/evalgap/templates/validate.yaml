{{- include "evalgap.check" . }}
