parameters:
  least: 20
  countries: ${str:split('NO, SE, DK', ',')}
pipeline:
  - type: compute
    language: spark-sql
    configuration:
      fields:
        - name: value.total
          expression: "aggregate(items, 0.00, (sum, item) -> sum + item.count * CAST(item.price AS DECIMAL(9,2)))"
  - type: filter
    language: spark-sql
    configuration:
      condition: "total >= ${least} AND upper(customer.country) IN (${countries})"
  - type: select
    language: spark-sql
    configuration:
      fields:
        - id AS id
        - initcap(customer.name) AS customer
        - total
        - date_add(placed, 30) AS due
        - items.sku AS skus
