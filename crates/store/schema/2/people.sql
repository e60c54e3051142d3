-- A name can be given out again, and an id never is. Those who were there before ids keep their name as one.
ALTER TABLE people ADD COLUMN id TEXT NOT NULL DEFAULT '';
UPDATE people SET id = name;
CREATE UNIQUE INDEX people_by_id ON people (id);

ALTER TABLE sessions ADD COLUMN person_id TEXT NOT NULL DEFAULT '';
UPDATE sessions SET person_id = person;

ALTER TABLE memories ADD COLUMN person_id TEXT NOT NULL DEFAULT '';
UPDATE memories SET person_id = person;
