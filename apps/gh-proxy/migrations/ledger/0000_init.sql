CREATE TABLE `answers` (
	`repo_name` text NOT NULL,
	`key` text NOT NULL,
	`arguments_hash` text NOT NULL,
	`answer` text NOT NULL,
	PRIMARY KEY(`repo_name`, `key`)
);
--> statement-breakpoint
CREATE TABLE `branches` (
	`repo` text NOT NULL,
	`name` text NOT NULL,
	`subject` text NOT NULL,
	`subject_pull` integer,
	`trust` text NOT NULL,
	`first_push` integer NOT NULL,
	PRIMARY KEY(`repo`, `name`)
);
--> statement-breakpoint
CREATE TABLE `offers` (
	`repo` text NOT NULL,
	`thread` text NOT NULL,
	`commit_sha` text NOT NULL,
	`base` text NOT NULL,
	`tree` text NOT NULL,
	`message` text NOT NULL,
	`subject` text NOT NULL,
	`shown` integer NOT NULL,
	`hides_code` integer NOT NULL,
	`earlier_commands` text NOT NULL,
	PRIMARY KEY(`repo`, `thread`, `commit_sha`)
);
--> statement-breakpoint
CREATE TABLE `posts` (
	`repo` text NOT NULL,
	`thread` text NOT NULL,
	`topic` text NOT NULL,
	`comment_id` text NOT NULL,
	`url` text NOT NULL,
	`body_hash` text,
	`subject` text NOT NULL,
	`cause` text NOT NULL,
	PRIMARY KEY(`repo`, `thread`, `topic`)
);
--> statement-breakpoint
CREATE INDEX `posts_by_cause` ON `posts` (`repo`,`cause`);--> statement-breakpoint
CREATE TABLE `pulls` (
	`repo` text NOT NULL,
	`number` integer NOT NULL,
	`branch` text NOT NULL,
	`target` text NOT NULL,
	`subject` text NOT NULL,
	`cause` text NOT NULL,
	`seen_closed` integer NOT NULL,
	PRIMARY KEY(`repo`, `number`)
);
--> statement-breakpoint
CREATE INDEX `pulls_by_subject` ON `pulls` (`repo`,`subject`);--> statement-breakpoint
CREATE TABLE `pushes` (
	`id` integer PRIMARY KEY AUTOINCREMENT NOT NULL,
	`repo` text NOT NULL,
	`branch` text NOT NULL,
	`commit_sha` text NOT NULL,
	`base` text NOT NULL,
	`tree` text NOT NULL,
	`cause` text NOT NULL,
	`key` text NOT NULL,
	`started_at` integer NOT NULL,
	`landed` integer NOT NULL
);
--> statement-breakpoint
CREATE INDEX `pushes_by_branch` ON `pushes` (`repo`,`branch`);--> statement-breakpoint
CREATE INDEX `pushes_by_cause` ON `pushes` (`repo`,`cause`);--> statement-breakpoint
CREATE INDEX `pushes_by_landing` ON `pushes` (`repo`,`landed`);--> statement-breakpoint
CREATE TABLE `reruns` (
	`repo` text NOT NULL,
	`run_id` text NOT NULL,
	`attempt` integer NOT NULL,
	`key` text NOT NULL,
	`started_at` integer NOT NULL,
	`accepted` integer NOT NULL,
	PRIMARY KEY(`repo`, `run_id`)
);
