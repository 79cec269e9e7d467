# Scrapes a back office. The file holds the value of the office's VEILCARD_METRICS_KEY.
scrape_configs:
  - job_name: veilcard
    scheme: https
    scrape_interval: 1m
    authorization:
      credentials_file: /etc/prometheus/veilcard.key
    static_configs:
      - targets: [office.example]
