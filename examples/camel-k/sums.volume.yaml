apiVersion: v1
kind: PersistentVolumeClaim
metadata:
  name: customer-sums
spec:
  accessModes: [ReadWriteOnce]
  resources:
    requests:
      storage: 1Gi
