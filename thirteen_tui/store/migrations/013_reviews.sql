-- The chances have become more exact, so each review is worked out again when it is wanted.
DELETE FROM reviews;
