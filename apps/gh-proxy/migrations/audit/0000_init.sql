CREATE TABLE `nonces` (
	`nonce` text PRIMARY KEY NOT NULL,
	`seen_at` integer NOT NULL
);
--> statement-breakpoint
CREATE TABLE `tool_calls` (
	`id` integer PRIMARY KEY AUTOINCREMENT NOT NULL,
	`time` text NOT NULL,
	`phase` text NOT NULL,
	`intent` integer,
	`key` text,
	`session` text,
	`cause` text,
	`actor` text,
	`operation` text NOT NULL,
	`repo` text,
	`pr` integer,
	`subject_pr` integer,
	`commit_sha` text,
	`base_sha` text,
	`allowed` integer NOT NULL,
	`rule` text NOT NULL,
	`setting` text,
	`error` text,
	`message` text,
	`arguments` text,
	`result` text,
	`duration_ms` integer,
	`hash` text NOT NULL
);
--> statement-breakpoint
CREATE INDEX `calls_by_time` ON `tool_calls` (`time`);--> statement-breakpoint
CREATE INDEX `calls_by_repo` ON `tool_calls` (`repo`);--> statement-breakpoint
CREATE INDEX `calls_by_session` ON `tool_calls` (`session`) WHERE session is not null;--> statement-breakpoint
CREATE INDEX `calls_by_pr` ON `tool_calls` (`pr`) WHERE pr is not null;--> statement-breakpoint
CREATE INDEX `calls_by_subject_pr` ON `tool_calls` (`subject_pr`) WHERE subject_pr is not null;--> statement-breakpoint
CREATE INDEX `calls_by_commit` ON `tool_calls` (`commit_sha`) WHERE commit_sha is not null;--> statement-breakpoint
CREATE INDEX `calls_by_base` ON `tool_calls` (`base_sha`) WHERE base_sha is not null;--> statement-breakpoint
CREATE INDEX `calls_denied` ON `tool_calls` (`id`) WHERE allowed = 0;--> statement-breakpoint
CREATE INDEX `results_by_intent` ON `tool_calls` (`intent`) WHERE intent is not null;--> statement-breakpoint
CREATE INDEX `intents_by_repo` ON `tool_calls` (`repo`,`time`) WHERE phase = 'intent';--> statement-breakpoint
CREATE TRIGGER `calls_are_never_updated` BEFORE UPDATE ON `tool_calls` BEGIN SELECT RAISE(ABORT, 'tool_calls is append-only'); END;--> statement-breakpoint
CREATE TRIGGER `calls_are_never_deleted` BEFORE DELETE ON `tool_calls` BEGIN SELECT RAISE(ABORT, 'tool_calls is append-only'); END;
