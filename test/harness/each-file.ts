// nest-commander requires these two, which Jest allows only once they have been imported.
import '@nestjs/common';
import '@nestjs/core';
import { afterAll } from '@jest/globals';
import { cleanUp } from './clean-up.js';

afterAll(cleanUp);
