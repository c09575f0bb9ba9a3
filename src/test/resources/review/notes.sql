-- Each statement must be admitted with exactly these notes, over the tables of MistakesTest.

--- all | both sides of the join repeat | [fan_out]
SELECT sum(p.amount) FROM payment p JOIN rental r ON r.customer_id = p.customer_id
SELECT count(i.inventory_id) FROM inventory i JOIN film_category fc ON fc.film_id = i.film_id
SELECT count(f.film_id) FROM film f JOIN film_category fc ON fc.film_id = f.film_id
SELECT c.shelf, count(f.film_id) FROM film f JOIN film_category fc ON fc.film_id = f.film_id
  JOIN category c ON c.category_id = fc.category_id GROUP BY c.shelf

--- all | each film counts once in each category | []
SELECT c.name, count(f.film_id) FROM film f JOIN film_category fc ON fc.film_id = f.film_id
  JOIN category c ON c.category_id = fc.category_id GROUP BY c.name
SELECT c.name, count(f.film_id) FROM film f JOIN film_category fc ON fc.film_id = f.film_id
  JOIN category c ON c.category_id = fc.category_id GROUP BY 1
SELECT count(f.film_id) FROM film f JOIN film_category fc ON fc.film_id = f.film_id
  JOIN category c ON c.category_id = fc.category_id WHERE c.name = 'Drama'
SELECT c.name, count(f.film_id) FROM film f JOIN film_shelf s ON s.film_id = f.film_id
  JOIN category c ON c.category_id = s.category_id GROUP BY c.name

--- all | most of the last day is lost | [range_end]
SELECT count(*) FROM rental WHERE rental_date BETWEEN '2022-07-01' AND '2022-07-31'
SELECT count(*) FROM rental WHERE rental_date <= CAST('2022-07-31' AS date)
SELECT count(*) FROM (SELECT rental_date AS d FROM rental) r WHERE '2022-07-31' >= d
SELECT count(*) FROM rental WHERE rental_date = '2022-07-31'

--- all | the last day is whole | []
SELECT count(*) FROM rental WHERE rental_date >= '2022-07-01' AND rental_date < '2022-08-01'
SELECT count(*) FROM rental WHERE CAST(rental_date AS date) BETWEEN '2022-07-01' AND '2022-07-31'
SELECT count(*) FROM rental WHERE rental_date <= '2022-07-31 23:59:59'
SELECT count(*) FROM payment WHERE paid BETWEEN '2022-07-01' AND '2022-07-31'

--- all | never true | [null_comparison]
SELECT count(*) FROM rental WHERE rental_date = NULL
SELECT count(*) FROM rental WHERE NULL <> customer_id
SELECT CASE customer_id WHEN NULL THEN 0 ELSE 1 END FROM rental

--- all | the filter undoes the outer join | [outer_join_filtered]
SELECT f.title FROM film f LEFT JOIN inventory i ON i.film_id = f.film_id WHERE i.store = 1
SELECT f.title FROM film f LEFT JOIN inventory i ON i.film_id = f.film_id WHERE store NOT IN (1, 2) OR store + 1 > 5
SELECT f.title FROM inventory i RIGHT JOIN film f ON i.film_id = f.film_id WHERE i.store = 1

--- all | unmatched rows stay, or go on purpose | []
SELECT f.title FROM film f LEFT JOIN inventory i ON i.film_id = f.film_id AND i.store = 1 WHERE f.title <> ''
SELECT f.title FROM film f LEFT JOIN inventory i ON i.film_id = f.film_id WHERE i.store IS NULL
SELECT f.title FROM film f LEFT JOIN inventory i ON i.film_id = f.film_id WHERE i.store = 1 OR i.store IS NULL
SELECT f.title FROM film f LEFT JOIN inventory i ON i.film_id = f.film_id WHERE coalesce(i.store, 1) = 1

--- all | each row meets each other | [large_scan]
SELECT count(*) FROM rental a JOIN rental b ON a.rental_date < b.rental_date

--- mysql | a column's name as text | [quoted_text]
SELECT count(*) FROM film WHERE "title" = 'Alien'

--- sqlite | a misspelt name as text | [quoted_text]
SELECT count(*) FROM film WHERE "titel" = 'Alien'
SELECT title FROM film ORDER BY "year"

--- mysql sqlite | text that is meant as text | []
SELECT count(*) FROM film WHERE title = "Alien"

--- mysql | OR between texts | [pipes_mean_or]
SELECT title || '-' || title FROM film

--- mysql | OR between conditions | []
SELECT title FROM film WHERE film_id = 1 || film_id = 2

--- all | no row can pass | [contradiction]
SELECT name FROM category WHERE shelf < 3 AND shelf > 7
SELECT name FROM category WHERE shelf >= 3 AND name <> '' AND shelf < 3
SELECT count(*) FROM payment WHERE amount = 1.5 AND amount = 2
SELECT shelf FROM category WHERE name = 'Drama' AND category.name = 'Comedy'
SELECT title FROM film WHERE film_id IN (SELECT film_id FROM inventory WHERE store = 1 AND store = 2)
SELECT f.title FROM film f JOIN inventory i ON i.film_id = f.film_id WHERE i.inventory_id IS NULL

--- all | some row can pass | []
SELECT name FROM category WHERE shelf >= 3 AND shelf <= 3
SELECT name FROM category WHERE shelf < 3 OR shelf > 7
SELECT name FROM category WHERE NOT (shelf < 3) AND shelf > 7 AND category_id < 3
SELECT count(*) FROM payment WHERE amount > 1 AND amount < 2 AND amount = 1.50
SELECT shelf FROM category WHERE name = 'Drama' AND name = 'drama '
SELECT a.shelf FROM category a JOIN category b ON a.shelf = b.shelf WHERE a.name = 'Drama' AND b.name = 'Comedy'
SELECT f.title FROM film f LEFT JOIN inventory i ON i.film_id = f.film_id WHERE i.inventory_id IS NULL
SELECT f.title FROM film f JOIN inventory i ON i.film_id = f.film_id WHERE i.store IS NULL
