import { ApiProperty, ApiPropertyOptional } from '@nestjs/swagger';
import { IsOptional, IsString, Length, Matches, MaxLength } from 'class-validator';
import { HEALTHS, type PairingCode, type TelegramStatus, type VoiceSetting } from '#libs/telegram';

export class ConnectBotDto {
  @ApiProperty({ description: 'From @BotFather. It is stored encrypted, and never shown again.' })
  @MaxLength(200)
  @IsString()
  token!: string;

  @ApiPropertyOptional({ description: "Your own Bot API server, in place of Telegram's." })
  @MaxLength(500)
  @IsString()
  @IsOptional()
  apiRoot?: string;
}

export class VoiceDto implements VoiceSetting {
  @ApiProperty({ description: 'The name of an OpenAI or OpenAI-compatible account.' })
  @Length(1, 40)
  @IsString()
  account!: string;

  @ApiProperty({ example: 'whisper-1' })
  @Matches(/\S/, { message: 'model must not be empty' })
  @MaxLength(200)
  @IsString()
  model!: string;
}

class TelegramBotDto {
  @ApiProperty()
  username!: string;

  @ApiProperty()
  apiRoot!: string;

  @ApiProperty({ enum: HEALTHS })
  health!: (typeof HEALTHS)[number];

  @ApiProperty({ type: String, nullable: true, description: 'Why the last poll failed.' })
  problem!: string | null;
}

class TelegramOwnerDto {
  @ApiProperty({ description: "Telegram's numeric user id." })
  id!: string;

  @ApiProperty()
  name!: string;
}

export class TelegramDto implements TelegramStatus {
  @ApiProperty({ type: TelegramBotDto, nullable: true })
  bot!: TelegramBotDto | null;

  @ApiProperty({ type: TelegramOwnerDto, nullable: true })
  owner!: TelegramOwnerDto | null;

  @ApiProperty({ type: Date, nullable: true, description: 'Set while a pairing code can be used.' })
  codeExpiresAt!: Date | null;

  @ApiProperty({ type: VoiceDto, nullable: true })
  voice!: VoiceDto | null;
}

export class PairingCodeDto implements PairingCode {
  @ApiProperty()
  code!: string;

  @ApiProperty({ description: 'Opens the bot in Telegram, with the code filled in.' })
  link!: string;

  @ApiProperty()
  expiresAt!: Date;
}
