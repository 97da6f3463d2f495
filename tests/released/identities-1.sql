PRAGMA application_id = 1397909860;
PRAGMA user_version = 1;
BEGIN TRANSACTION;
CREATE TABLE identities (server TEXT, name TEXT, token TEXT);
INSERT INTO "identities" VALUES('http://127.0.0.1:8765','Ada','ed11abd1df2cd738837705cb1ebc98e2');
COMMIT;
