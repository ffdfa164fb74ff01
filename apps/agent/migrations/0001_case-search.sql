CREATE VIRTUAL TABLE cases_text USING fts5(excerpt, content='cases', content_rowid='id');
--> statement-breakpoint
CREATE TRIGGER cases_text_insert AFTER INSERT ON cases BEGIN
  INSERT INTO cases_text(rowid, excerpt) VALUES (new.id, new.excerpt);
END;
--> statement-breakpoint
CREATE TRIGGER cases_text_delete AFTER DELETE ON cases BEGIN
  INSERT INTO cases_text(cases_text, rowid, excerpt) VALUES ('delete', old.id, old.excerpt);
END;
